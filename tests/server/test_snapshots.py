"""Long battles: a node keeps and loads only the end of the log, and nobody can tell."""

import asyncio
import gc

import msgspec
import pytest
from aiohttp.web import WebSocketResponse
from prometheus_client import REGISTRY

from support.nodes import eventually
from turnwright.domain.log import length
from turnwright.domain.log.verify import verify
from turnwright.server.battles.room import Room
from turnwright.server.feeds.feed import Feed
from turnwright.server.storage.store import Store

LENGTH = 450


@pytest.fixture
async def battle(node, store):
    """Commit 2 is a post, and each later one passes a turn."""
    battle = await node.create()
    await battle.play("ami", "post", text="Long ago.")
    await pass_turns(battle, LENGTH - 2)
    await eventually(lambda: store.hexists(snapshots(battle), 400))
    return battle


def snapshots(battle):
    return f"tw:{{{battle.id}}}:snapshots"


async def pass_turns(battle, count):
    socket = await battle.socket("gm")
    for _ in range(count):
        assert (await socket.command({"type": "skip", "by": "gm"}))["type"] == "ack"
    await socket.ws.close()


@pytest.fixture
def lines_read(monkeypatch):
    lines, read = [], Store.read

    async def counting(*arguments):
        reading = await read(*arguments)
        lines.extend(reading.commits)
        return reading

    monkeypatch.setattr(Store, "read", counting)
    return lines


async def test_a_cold_load_and_a_seek_read_one_snapshot_interval(nodes, battle, lines_read):
    live, far = await battle.get(), battle.on(await nodes.start())
    lines_read.clear()
    assert await far.get() == live
    assert len(lines_read) < 60
    lines_read.clear()
    assert (await far.get("?at=230"))["turn"] == 229
    assert len(lines_read) < 40


async def test_readers_who_come_together_share_a_reading_that_began_after_they_came(nodes, monkeypatch):
    battle = await (await nodes.start()).create()
    far = battle.on(await nodes.start())
    await far.get()
    readings, release, read = [], asyncio.Event(), Store.read

    async def slowly(*arguments):
        readings.append(await read(*arguments))
        await release.wait()
        return readings[-1]

    waiting, refresh = [], Room.refresh
    monkeypatch.setattr(Store, "read", slowly)
    monkeypatch.setattr(Room, "refresh", lambda room: waiting.append(room) or refresh(room))
    early = asyncio.create_task(far.get())
    await eventually(lambda: asyncio.sleep(0, readings))
    await battle.play("ami", "end_turn")
    late = [asyncio.create_task(far.get()) for _ in range(5)]
    await eventually(lambda: asyncio.sleep(0, len(waiting) == 6))
    release.set()
    assert [view["seq"] for view in await asyncio.gather(early, *late)] == [1, 2, 2, 2, 2, 2]
    assert len(readings) == 2


async def test_the_past_is_the_same_on_a_node_that_never_held_it(nodes, battle):
    far = battle.on(await nodes.start())
    commits = await far.commits("views=1&narration=1")
    whole = verify((await far.seat().export()).decode().splitlines())
    assert [commit["hash"] for commit in commits] == [commit.hash for commit in whole.commits]
    for seq in (1, 99, 100, 101, 399, 400, 401, LENGTH):
        assert await far.get(f"?at={seq}&board=1") == commits[seq - 1]["view"]
    socket = await far.socket(after=3, hash=commits[2]["hash"], views=True, narration=True)
    assert [await socket.next() for _ in commits[3:]] == commits[3:]
    await far.play("gm", "skip")
    assert len((await far.seat().export()).splitlines()) == LENGTH + 1
    assert (await far.node.client.seat((await far.seat().fork(at=150)).id).view())["turn"] == 149


async def test_an_undo_and_a_hiding_reach_back_past_the_snapshots_on_every_node(nodes, battle):
    far = battle.on(await nodes.start())
    watcher = await far.socket()
    await battle.play("gm", "hide_post", seq=2)
    await battle.play("gm", "undo", to=50)
    assert [(await watcher.next())["view"]["turn"] for _ in range(2)] == [LENGTH - 1, 49]
    await pass_turns(battle, 60)
    cold = battle.on(await nodes.start())
    assert await cold.get() == await far.get() == await battle.get()
    voided = [commit["seq"] for commit in await cold.commits() if commit.get("voided")]
    assert voided == list(range(51, LENGTH + 1))
    await cold.play("gm", "undo", to=50)
    await battle.on(await nodes.start()).play("gm", "undo", keep_table=True)
    assert (await battle.get())["turn"] == 48


async def test_snapshots_that_are_gone_spoilt_or_misplaced_are_made_again(nodes, battle, store):
    live, sound = await battle.get(), await store.hgetall(snapshots(battle))
    assert sorted(sound) == [b"100", b"200", b"300", b"400"]
    other = await battle.node.create()
    await pass_turns(other, 100)
    foreign = await eventually(lambda: store.hget(snapshots(other), 100))
    await store.hset(
        snapshots(battle),
        mapping={100: foreign, 300: sound[b"200"], 400: sound[b"400"].replace(b'"hp":10', b'"hp":11')},
    )
    await store.hdel(snapshots(battle), 200)
    assert await battle.on(await nodes.start()).get() == live
    assert await store.hgetall(snapshots(battle)) == sound


async def test_damage_before_the_last_snapshot_stops_only_what_reads_it(nodes, battle, store):
    await store.xdel(f"tw:{{{battle.id}}}:log", "5-0")
    far = battle.on(await nodes.start())
    assert await far.play("gm", "skip") == LENGTH + 1
    for path in ("?at=7", "/commits", "/export?format=jsonl"):
        assert (await far.call("GET", path))[1]["message"] == "Commit 5 of this battle is damaged"


async def test_an_idle_battle_leaves_memory(nodes):
    battle = await (await nodes.start(idle_seconds=0, heartbeat_seconds=0.02)).create()
    before = REGISTRY.get_sample_value("turnwright_battle_loads_total")

    async def loaded_again():
        await asyncio.sleep(0.05)
        assert (await battle.get())["seq"] == 1
        return REGISTRY.get_sample_value("turnwright_battle_loads_total") > before

    await eventually(loaded_again)


async def test_a_full_battle_takes_only_the_gms_last_commands(node, monkeypatch):
    monkeypatch.setattr(length, "MAX_COMMITS", 2)
    monkeypatch.setattr(length, "RESERVE_COMMITS", 1)
    battle = await node.create()
    await battle.play("ami", "end_turn")
    status, refusal = await battle.submit("beryl", {"type": "end_turn", "by": "beryl"})
    assert (status, refusal["code"]) == (409, "too_long")
    assert "at most 2 commits" in refusal["message"]
    assert await battle.play("gm", "end") == 3
    assert (await battle.submit("gm", {"type": "undo", "by": "gm"}))[1]["code"] == "too_long"


async def test_a_battle_and_its_sockets_are_freed_without_a_search_for_cycles(nodes):
    """`serve` seldom makes that search, so whatever waited for it would pile up."""
    node = await nodes.start(heartbeat_seconds=0.02)

    def alive():
        return [
            type(one).__name__ for one in gc.get_objects() if isinstance(one, Room | Feed | WebSocketResponse)
        ]

    gc.collect()
    gc.disable()
    try:
        before, battle = len(alive()), await node.create()
        sockets = [
            await battle.socket(seat, offers=True, narration=True, chat=True) for seat in ("ami", None)
        ]
        assert (await sockets[0].command({"type": "save", "by": "ami"}))["type"] == "reject"
        assert (await sockets[0].command({"type": "end_turn", "by": "ami"}))["type"] == "ack"
        assert len(alive()) > before
        for socket in sockets:
            await socket.ws.close()
        # Not from the start, or the battle could be let go in the middle of a socket's greeting.
        msgspec.structs.force_setattr(node.settings, "idle_seconds", 0)
        await eventually(lambda: asyncio.sleep(0.1, len(alive()) <= before))
    finally:
        gc.enable()
