"""Backing up a live server, and playing on from the copy."""

import asyncio
import json
import stat
from contextlib import aclosing
from unittest.mock import Mock

import pytest

from support.cli import serve, turnwright
from support.nodes import AP, eventually
from support.receiver import Browser, Receiver
from turnwright.domain.log.verify import verify
from turnwright.server.battles.secrets import digest
from turnwright.server.operations import copying
from turnwright.server.operations.rebuilding import Rebuilder
from turnwright.server.operations.restoring import Restorer
from turnwright.server.storage import staging
from turnwright.server.storage.keys import key
from turnwright.server.storage.store import Store

DODGE, TAKE = [{"command": {"type": "dodge"}}], [{"command": {"type": "take"}}]
REISSUE = {"type": "reissue_link", "by": "gm", "seat": "ami"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "battles.jsonl.gz"


@pytest.fixture
def run(redis_url, file):
    return lambda command, *flags: turnwright(command, file, "--redis-url", redis_url, *flags)


@pytest.fixture
async def ours(redis_url):
    async with aclosing(await Store.open(redis_url)) as store:
        yield store


async def put_back(store, copy, replace=False):
    outcome, _ = await Restorer(store, 0, replace=replace).restore(copy)
    return outcome


async def seats(battle):
    history = verify((await battle.seat("gm").export()).decode().splitlines())
    return [commit.seat for commit in history.commits]


def summary(restored=0, here=0, missed=0):
    return f"Battles restored: {restored}. Already here: {here}. Not restored: {missed}.\n"


async def test_play_goes_on_from_a_backup_made_under_play(nodes, node, store, run, file):
    duel, busy = await node.create(AP, visibility="public", title="Ёлки"), await node.create()
    await duel.seat("oren").set_orders("oren", DODGE)
    attack = {"type": "attack", "by": "kaya", "target": "oren"}
    assert await duel.submit("kaya", attack, id="first-blow") == (200, {"seq": 2})
    await duel.view_when(lambda view: view["seq"] == 3)
    await duel.call("POST", "/chat", json={"name": "Зритель", "text": "Ого"})
    chat, push_key = await duel.get("/chat"), await node.call("GET", "/api/push")

    backing_up = asyncio.create_task(run("backup"))
    while not backing_up.done():
        await busy.play("ami", "post", text="Тише…")
    assert (await backing_up).stderr == "Battles copied: 2. Unreadable among them: 0.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(file.parent.iterdir()) == [file]

    logs = [await store.xrange(key(battle.id, "log")) for battle in (duel, busy)]
    await node.stop()
    await store.flushall()
    done = await run("restore")
    assert (done.returncode, done.stdout, done.stderr) == (0, summary(restored=2), "")
    kept = [await store.xrange(key(battle.id, "log")) for battle in (duel, busy)]
    assert [log[:-1] for log in kept] == [logs[0], logs[1][: len(kept[1]) - 1]]
    assert {await store.ttl(name) for name in await store.keys()} == {-1}

    node = await nodes.start()
    duel = duel.on(node)
    assert [row["id"] for row in (await node.call("GET", "/api/battles?q=елки"))[1]["battles"]] == [duel.id]
    assert (await duel.get("/chat"), await node.call("GET", "/api/push")) == (chat, push_key)
    assert await duel.submit("kaya", attack, id="first-blow") == (200, {"seq": 2})
    assert await duel.play("kaya", "attack", target="oren") == 5
    await duel.view_when(lambda view: view["seq"] == 6)
    assert await seats(duel) == ["gm", "kaya", "@orders", "gm", "kaya", "@orders"]
    assert await busy.on(node).play("ami", "end_turn") == len(kept[1]) + 1


@pytest.mark.parametrize("reissue_after", [1, 2, 3])
async def test_a_link_reissued_during_the_copy_is_as_its_log_says(node, ours, monkeypatch, reissue_after):
    battle = await node.create()
    await battle.play("ami", "end_turn")
    await battle.play("beryl", "end_turn")
    calls, call = [], ours.call

    async def interrupted(*arguments, **options):
        calls.append(await call(*arguments, **options))
        if len(calls) == reissue_after:
            assert (await battle.submit("gm", REISSUE))[0] == 200
        return calls[-1]

    monkeypatch.setattr(copying, "PAGE_BYTES", 1)
    monkeypatch.setattr(ours, "call", interrupted)
    copy = await copying.copy_battle(ours, battle.id)
    assert (len(copy.log), (await battle.get())["seq"]) == (3, 4)
    assert copy.secrets[b"token:ami"] == digest(battle.tokens["ami"])


async def test_a_deadline_fires_with_nobody_asking(nodes, ours, store):
    asleep = await nodes.start(schedule_seconds=3600)
    battle = await asleep.create(deadlines={"defender": 1})
    await battle.play("ami", "attack", kind="external", targets=["beryl"])
    await asleep.stop()
    copy = await copying.copy_battle(ours, battle.id)
    await store.flushall()
    await put_back(ours, copy)
    node = await nodes.start()

    async def has_fired():
        return await store.xlen(key(battle.id, "log")) == 4

    await eventually(has_fired)
    assert await seats(battle.on(node)) == ["gm", "ami", "gm", "@deadline"]


async def test_old_notices_are_not_sent_again_and_new_ones_are(nodes, store, run):
    async def only_a_reminder_is_left():
        return [json.loads(job)["type"] for job in await store.zrange("tw:notices", 0, -1)] == ["reminder"]

    async with Receiver() as receiver:
        node = await nodes.start(allow_private_notices=True)
        battle, browser = await node.create(deadlines={"attacker": "3d"}), Browser(receiver.url("ami"))
        await battle.call("PUT", "/notices/webhook", "gm", json={"url": receiver.url(), "format": "json"})
        await battle.call("PUT", "/notices/push", "ami", json={"subscription": browser.subscription})
        await battle.play("ami", "end_turn")
        assert (await receiver.json())["id"] == f"{battle.id}:2:turn"
        await eventually(only_a_reminder_is_left)
        reminder = await store.zrange("tw:notices", 0, -1, withscores=True)
        await run("backup")
        await store.flushall()
        await run("restore")
        assert await store.zrange("tw:notices", 0, -1, withscores=True) == reminder

        await battle.play("ami", "post", text="This makes a node read the log.")
        await eventually(only_a_reminder_is_left)
        assert receiver.unread() == 0
        await battle.play("beryl", "end_turn")
        assert (await receiver.json())["id"] == f"{battle.id}:5:turn"
        assert browser.read((await receiver.call("ami")).body)["kind"] == "turn"


async def test_only_replace_takes_a_battle_back(node, store, run):
    still, ahead, other = [await node.create() for _ in range(3)]
    await other.play("ami", "end_turn")
    await run("backup")
    await ahead.submit("gm", REISSUE)
    await store.xdel(key(other.id, "log"), "2-0")
    await store.xadd(key(other.id, "log"), {"commit": "spoilt"}, id="3-0")

    done = await run("restore")
    assert (done.returncode, done.stdout) == (1, summary(here=2, missed=1))
    assert f"Battle {ahead.id} has gone on" in done.stderr
    assert f"Battle {other.id} has a different log" in done.stderr
    assert still.id not in done.stderr

    done = await run("restore", "--replace", "--battle", f"{node.url}/b/{other.id}")
    assert (done.returncode, done.stdout) == (0, summary(restored=1))
    assert await other.play("beryl", "end_turn") == 4
    assert (await ahead.call("GET", "", "ami"))[0] == 401

    socket = await ahead.socket("gm")
    assert (await run("restore", "--replace")).stdout == summary(restored=3)
    assert await socket.closed() == 1012
    assert (await ahead.get())["seq"] == 2
    assert (await run("restore")).stdout == summary(here=3)


async def test_a_node_drops_the_secrets_that_it_cached_before_redis_lost_them(node, ours, store):
    battle = await node.create(AP)
    await battle.seat("oren").set_orders("oren", DODGE)
    copy = await copying.copy_battle(ours, battle.id)
    for _ in range(2):
        await battle.seat("oren").set_orders("oren", TAKE)
        assert await battle.seat("oren").orders("oren") == TAKE
        cached = await store.hget(key(battle.id, "secrets"), "revision")
        await store.flushall()
        assert await put_back(ours, copy) == "restored"
        assert int(await store.hget(key(battle.id, "secrets"), "revision")) > int(cached)
        assert await battle.seat("oren").orders("oren") == DODGE


async def test_replacing_leaves_nothing_of_the_later_log(node, ours, store):
    battle = await node.create(visibility="public")
    copy = await copying.copy_battle(ours, battle.id)
    for _ in range(101):
        await battle.play("ami", "post", text="…")
    await battle.submit("ami", {"type": "yield", "by": "ami"}, id="once-more")
    await eventually(lambda: store.exists(key(battle.id, "snapshots")))
    await put_back(ours, copy, replace=True)
    assert not await store.exists(key(battle.id, "snapshots"))
    assert await store.hkeys(key(battle.id, "parts")) == [b"1"]
    assert [
        row["view"]["seq"] for row in (await node.call("GET", "/api/battles?state=live"))[1]["battles"]
    ] == [2]
    assert await battle.submit("ami", {"type": "end_turn", "by": "ami"}, id="once-more") == (200, {"seq": 3})


@pytest.mark.parametrize(
    ("owner", "step", "status"), [(staging, "channel", 404), (Rebuilder, "rebuild", 200)]
)
async def test_an_interrupted_restore_is_finished_by_the_next(node, ours, store, owner, step, status):
    battle = await node.create(visibility="public", deadlines={"attacker": "1w"})
    copy = await copying.copy_battle(ours, battle.id)
    await store.flushall()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, step, Mock(side_effect=InterruptedError))
        with pytest.raises(InterruptedError):
            await put_back(ours, copy)
    assert (await battle.call("GET", ""))[0] == status
    await put_back(ours, copy)
    assert await store.zcard("tw:agenda") == 1
    assert [row["id"] for row in (await node.call("GET", "/api/battles"))[1]["battles"]] == [battle.id]


async def test_a_damaged_battle_is_copied_as_it_is(node, store, run):
    sound, spoilt, mended = [await node.create() for _ in range(3)]
    for battle in (spoilt, mended):
        await store.xadd(key(battle.id, "log"), {b"comm\xff": b"\xfe\x00\n"}, id="7-3")
    await store.set(key("nolog", "log"), "not a stream")
    log = await store.xrange(key(spoilt.id, "log"))
    done = await run("backup")
    assert done.returncode == 0
    assert f"Battle {spoilt.id} is copied as it is: Commit 2 of this battle is damaged\n" in done.stderr
    assert done.stderr.endswith("Battles copied: 4. Unreadable among them: 3.\n")

    await store.delete(*[key(id, "log") for id in (sound.id, spoilt.id, "nolog")])
    await store.xdel(key(mended.id, "log"), "7-3")
    done = await run("restore", "--replace")
    assert (done.returncode, done.stdout) == (1, summary(restored=2, missed=2))
    assert f"Battle {spoilt.id} cannot be played" in done.stderr
    assert f"Battle {mended.id} is sound here" in done.stderr
    assert await store.xrange(key(spoilt.id, "log")) == log
    assert [(await battle.get())["seq"] for battle in (sound, mended)] == [2, 1]


async def test_another_push_key_is_kept_unless_replaced(node, store, run):
    await node.create()
    old = await node.call("GET", "/api/push")
    await run("backup")
    await store.flushall()
    new = await node.call("GET", "/api/push")
    done = await run("restore")
    assert (done.returncode, await node.call("GET", "/api/push")) == (1, new)
    assert "Web Push key" in done.stderr
    assert ((await run("restore", "--replace")).returncode, await node.call("GET", "/api/push")) == (0, old)


async def test_a_backup_is_piped_into_a_new_folder(nodes, node, redis_url, tmp_path):
    battle = await node.create()
    piped = (await turnwright("backup", "-", "--redis-url", redis_url)).stdout
    assert (await turnwright("restore", "-", "--data", tmp_path / "new", typed=piped)).stdout == summary(1)
    async with serve("--port", 0, "--data", tmp_path / "new") as server:
        assert await battle.on(await nodes.reach(server.url)).play("ami", "end_turn") == 3


async def test_a_failed_backup_leaves_the_last_one(node, store, run, file):
    await node.create()
    await run("backup")
    last = file.read_bytes()
    await store.hset("tw:vapid", "of the wrong", "type")
    done = await run("backup")
    assert (done.returncode, file.read_bytes(), list(file.parent.iterdir())) == (1, last, [file])
    assert "Cannot use Redis" in done.stderr


async def test_a_place_that_cannot_be_written_is_named(node, redis_url, tmp_path):
    await node.create()
    done = await turnwright("backup", tmp_path / "typo" / "file", "--redis-url", redis_url)
    assert (done.returncode, done.stderr) == (
        1,
        f"Cannot write {tmp_path}/typo/file: No such file or directory\n",
    )
