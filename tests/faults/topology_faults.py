"""Battles move from one Redis to another."""

import asyncio

from .crowd import TABLES
from .redis_faults import refusing
from .stores import log_key
from .waiting import until


async def cut_off_replica(store):
    """Frozen alone, it would still find the primary's writes in its socket when it thaws."""
    store.replica.freeze()
    assert await store.primary.ask("CLIENT", "KILL", "TYPE", "replica") == 1


async def failover(rig):
    """The primary dies with a commit that its replica never got."""
    store, battle = rig.store, await rig.create()
    node, other = rig.shuffled_nodes()
    async with rig.watching(battle, node) as near, rig.watching(battle, other) as far:
        await cut_off_replica(store)
        doomed = battle.remark()
        answer = asyncio.create_task(battle.try_once(doomed, node))
        await until("the primary stores the command", lambda: battle.stored_as(doomed))
        await store.primary.kill()
        store.replica.thaw()
        assert await answer == "unavailable"
        await store.fail_over()
        assert (await store.head(battle.id), near.cursor, far.cursor) == (1, 1, 1)
        await store.start_replica()
        await store.in_step()
        assert await battle.deliver(battle.remark(), other) == 2
        assert await battle.deliver(doomed, node) == 3


async def failover_from_frozen_primary(rig):
    """The old primary wakes up, takes itself for the primary still, and has the nodes' commands to carry out."""
    store, battle = rig.store, await rig.create()
    async with rig.watching(battle), refusing(battle) as refused:
        store.primary.freeze()
        refusals = asyncio.create_task(refused())
        await store.fail_over()
        store.replica.thaw()
        await refusals
        await store.in_step()


async def slot_moved(rig):
    """One battle's slot moves key by key. So do those of a battle in full swing, and of the agenda."""
    store, battle = rig.store, await rig.create()

    def elsewhere(key):
        return rig.rng.choice([server for server in store.primaries if server is not store.home_of(key)])

    key = log_key(battle.id)
    source, target = store.home_of(key), elsewhere(key)
    async with rig.watching(battle), refusing(battle) as refused:
        await store.begin_move(key, target)
        await store.move_keys(key, target, key)
        await refused()
        await store.finish_move(key, target)
    assert await source.ask("CLUSTER", "COUNTKEYSINSLOT", await source.ask("CLUSTER", "KEYSLOT", key)) == 0
    assert await target.ask("XLEN", key) == 1 + len(rig.nodes)
    for key in (log_key(rig.rng.choice(rig.ledger.battles[:TABLES])), "tw:agenda"):
        await store.begin_move(key, target := elsewhere(key))
        await store.finish_move(key, target)
