"""Near Redis's memory ceiling, and over it."""

import asyncio
import os
from contextlib import aclosing

import pytest
from redis import OutOfMemoryError
from redis.asyncio import Redis

from support.cli import serve, turnwright
from support.nodes import eventually
from turnwright.domain.base.phrase import Refusal
from turnwright.server.local_redis.ceiling import default_ceiling
from turnwright.server.local_redis.private_redis import running_redis
from turnwright.server.storage.capacity import Capacity
from turnwright.server.storage.router import Script
from turnwright.server.storage.store import Expected, Store

MIB = 1 << 20
WRITES = {"new": (100, True), "large": (40_000, False), "move": (100, False)}


def refused(capacity):
    found = {}
    for name, (size, new) in WRITES.items():
        try:
            capacity.check(size, new=new)
        except Refusal as refusal:
            found[name] = refusal
    return found


async def fill_to(redis, share):
    """Set the ceiling so that this share of it is in use."""
    await redis.ask("CONFIG", "SET", "maxmemory", 0)
    await redis.ask("SETRANGE", "filler", 10 * MIB, "x")
    memory = await redis.ask("INFO", "memory")
    ceiling = int((memory["used_memory"] - memory["mem_not_counted_for_evict"]) / share)
    await redis.ask("CONFIG", "SET", "maxmemory", ceiling)
    return round(ceiling / MIB)


@pytest.fixture
async def own_store(own_redis):
    async with aclosing(await Store.open(own_redis.url)) as store:
        yield store


async def test_new_battles_are_refused_first_then_large_writes_then_all(own_redis, own_store):
    capacity = Capacity(own_store)
    await capacity.look()
    assert (capacity.free, refused(capacity)) == (None, {})
    for share, limit, kinds in (
        (0.85, 80, ["new"]),
        (0.925, 90, ["new", "large"]),
        (0.98, 95, ["new", "large", "move"]),
    ):
        ceiling = await fill_to(own_redis, share)
        await capacity.look()
        refusals = refused(capacity)
        assert (capacity.free, list(refusals)) == (0, kinds)
        refusal = refusals[kinds[-1]]
        assert refusal.code == "storage_full"
        assert f"{limit}% of its {ceiling} MiB" in refusal.phrase.en
        assert f"{limit}% от {ceiling} МиБ" in refusal.phrase.ru
    await fill_to(own_redis, 0.5)
    await capacity.look()
    assert (capacity.free > MIB, refused(capacity)) == (True, {})


async def test_what_is_let_through_counts_until_the_next_look(own_redis, own_store):
    capacity = Capacity(own_store)
    await fill_to(own_redis, 0.5)
    await capacity.look()
    most = capacity.free * 2 // 3
    capacity.check(most, new=True)
    with pytest.raises(Refusal, match="no new battles"):
        capacity.check(most, new=True)
    await capacity.look()
    capacity.check(most, new=True)


async def test_health_and_metrics_tell_and_reading_stays_healthy(own_redis, nodes):
    async def report(node):
        async with node.session.get(f"{node.url}/metrics") as response:
            lines = (await response.text()).splitlines()
        return [line.split('"')[1] for line in lines if "storage_refusing{" in line and line.endswith("1.0")]

    for share, status, word, kinds in (
        (0.5, 200, "ok", []),
        (0.85, 200, "low", ["new_battle"]),
        (1.5, 503, "storage_full", ["new_battle", "large", "any"]),
    ):
        await fill_to(own_redis, share)
        node = await nodes.start(redis_url=own_redis.url)
        answer, body = await node.call("GET", "/healthz")
        assert (answer, body.get("status") or body["code"], await report(node)) == (status, word, kinds)
        assert (await node.call("GET", "/healthz?reading=1"))[0] == 200


async def test_over_the_ceiling_a_repeat_is_acknowledged_and_only_erasing_writes(own_redis, own_store, nodes):
    battle = await (await nodes.start(redis_url=own_redis.url)).create()
    post = {"by": "ami", "type": "post", "text": "Hello"}
    assert await battle.submit("ami", post, id="once") == (200, {"seq": 2})
    await fill_to(own_redis, 1.5)
    assert await own_store.append(battle.id, "ami", "once", Expected(1, "", 0)) == ("repeated", 2)
    script = Script("#!lua\nreturn redis.call('INCR', KEYS[1])")
    for write in (lambda: own_store.redis.incr("count"), lambda: own_store.run(script, ["count"])):
        with pytest.raises(Refusal) as refusal:
            await write()
        assert isinstance(refusal.value.__cause__, OutOfMemoryError)
        with Capacity(own_store).erasing():
            await write()
    assert await own_store.redis.get("count") == b"2"


async def test_a_redis_that_cannot_write_its_file_counts_as_full(own_redis, own_store):
    import resource

    await own_redis.ask("CONFIG", "SET", "appendfsync", "everysec")  # Under `always` it would exit.
    resource.prlimit(own_redis.pid, resource.RLIMIT_FSIZE, (MIB, MIB))
    await own_redis.ask("SET", "filler", bytes(2 * MIB))
    capacity = Capacity(own_store)

    async def full():
        await capacity.look()
        return refused(capacity).get("move")

    assert "disk is full" in str(await eventually(full))


async def test_a_folder_that_is_over_the_ceiling_starts_and_is_read_copied_and_deleted_from(nodes, tmp_path):
    data = ("--data", tmp_path / "data")
    async with serve("--port", 0, *data) as server, running_redis(data[1]) as url:
        node = await nodes.reach(server.url)
        doomed, other = await node.create(), await node.create(visibility="public")
        async with Redis.from_url(url) as redis:
            assert (await redis.info("memory"))["maxmemory"] == default_ceiling()
            await redis.setrange(f"tw:{{{doomed.id}}}:filler", 10 * MIB, "x")
    (tmp_path / "data/redis/needs-new-keys").touch()  # So that the start itself has to write.
    data += ("--max-memory", 8)
    async with serve("--port", 0, *data) as server:
        node = await nodes.reach(server.url)
        other = other.on(node)
        assert (await node.call("GET", "/healthz"))[0] == 503
        assert [row["id"] for row in (await node.call("GET", "/api/battles"))[1]["battles"]] == [other.id]
        assert (await other.socket(chat=True)).welcome["type"] == "welcome"
        await asyncio.gather(*map(other.get, ("", "?at=1", "/commits", "/stats", "/chat")))
        assert (await turnwright("backup", tmp_path / "copy", *data)).returncode == 0
        assert "--max-memory" in (await turnwright("rekey", *data)).stderr
        assert (await turnwright("delete", doomed.id, "--yes", *data)).returncode == 0

        async def healthy():
            return (await node.call("GET", "/healthz"))[0] == 200

        await eventually(healthy)
        assert await other.play("ami", "end_turn") == 3


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/", {"memory.max": 300 * MIB}),
        ("0::/slice/unit", {"slice/memory.max": 300 * MIB, "slice/unit/memory.max": "max"}),
        ("4:memory:/docker/id\n1:cpu:/\n0::/", {"memory/memory.limit_in_bytes": 300 * MIB}),
    ],
)
def test_the_default_ceiling_heeds_control_groups(tmp_path, groups, limits):
    assert default_ceiling(tmp_path) == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 3
    files = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in limits.items()}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert default_ceiling(tmp_path) == 100 * MIB
