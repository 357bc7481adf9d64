"""Erased text leaves Redis's files."""

import asyncio
from contextlib import aclosing

import pytest

from support.cli import turnwright
from support.nodes import eventually
from turnwright.server.live import node as node_module
from turnwright.server.storage import scrubbing
from turnwright.server.storage.fitness import ACL_RULES
from turnwright.server.storage.scrubbing import Scrubber, book_scrub
from turnwright.server.storage.store import Store

SECRET = "A confession"


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(node_module, "SCRUB_SECONDS", 0.02)
    monkeypatch.setattr(scrubbing, "SETTLE_SECONDS", 0)


async def rewrites(redis):
    return (await redis.ask("INFO", "persistence"))["aof_rewrites"]


async def test_a_deleted_battle_leaves_the_append_only_file_and_the_snapshot(own_redis, nodes):
    await own_redis.ask("CONFIG", "SET", "save", "3600 1", "rdbcompression", "no")
    node = await nodes.start(redis_url=own_redis.url)
    doomed, _ = await node.create(title=SECRET, visibility="public"), await node.create(title="Another")
    await node.call("GET", "/api/battles")
    await node.stop()
    await own_redis.ask("SAVE")
    assert len(own_redis.files_with(SECRET)) == 2
    done = await turnwright("delete", doomed.id, "--yes", "--redis-url", own_redis.url)
    assert (done.returncode, done.stderr, own_redis.files_with(SECRET)) == (0, "", [])
    assert own_redis.files_with("Another")


async def test_a_booking_outlives_a_crash_and_is_carried_out_by_the_next_node(own_redis, nodes):
    async with aclosing(await Store.open(own_redis.url)) as store:
        await store.redis.set("tw:{duel}:parts", SECRET)
        await book_scrub(store, "duel")
        await store.redis.delete("tw:{duel}:parts")
    await own_redis.kill()
    await own_redis.start()
    assert own_redis.files_with(SECRET)
    await nodes.start(redis_url=own_redis.url)

    async def gone():
        return not own_redis.files_with(SECRET)

    await eventually(gone)


async def test_many_erasures_share_a_rewrite_and_a_late_write_gets_the_second(own_redis):
    async with aclosing(await Store.open(own_redis.url)) as store:
        nodes = [Scrubber(store, None) for _ in range(3)]
        await store.redis.set("tw:{duel}:parts", SECRET)
        for _ in range(20):
            await book_scrub(store, "duel")
            await asyncio.gather(*(node.look() for node in nodes))
        await store.redis.delete("tw:{duel}:parts")
        assert await rewrites(own_redis) == 1
        assert own_redis.files_with(SECRET)
        for _ in range(4):
            await store.redis.delete(scrubbing.PAUSE_KEY)  # As if the pause were over.
            await nodes[0].look()
            assert not own_redis.files_with(SECRET)
        assert await rewrites(own_redis) == 3


async def test_a_forbidden_rewrite_is_told_to_the_operator(own_redis, nodes, caplog):
    url = await own_redis.user(ACL_RULES)
    battle = await (await nodes.start(redis_url=url)).create()
    done = await turnwright("delete", battle.id, "--yes", "--redis-url", url)
    assert (done.returncode, "BGREWRITEAOF is forbidden" in done.stderr) == (0, True)

    async def logged():
        return "BGREWRITEAOF is forbidden" in caplog.text

    await eventually(logged)
