"""Nodes that die or stop."""

import asyncio

from .ledger import UNDECIDED
from .redis_faults import stored_unanswered
from .waiting import until

SERVICE_RESTART = 1012


async def node_killed(rig):
    victim, survivor = rig.shuffled_nodes()
    battle = await rig.create(node=victim)
    async with rig.watching(battle, victim) as watcher:
        await victim.kill()
        await until("its sockets break", lambda: not watcher.connected)
        assert await battle.deliver(battle.remark(), survivor) == 2
        await victim.start()


async def node_killed_after_append(rig):
    """Redis has the commit, and the node dies before it can tell anybody."""
    victim, survivor = rig.shuffled_nodes()
    battle = await rig.create(node=victim)
    async with rig.watching(battle, victim) as near, rig.watching(battle, survivor) as far:
        sent, _, answer = await stored_unanswered(battle, victim, victim.relay.replies.clear)
        await victim.kill()
        victim.relay.cut()
        assert await answer in UNDECIDED
        (seq,) = await battle.stored_as(sent)
        assert near.cursor == seq - 1
        await far.reach(seq)
        assert await battle.deliver(sent, survivor) == seq
        await victim.start()


async def rolling_restart(rig):
    battle = await rig.create()
    for node in rig.shuffled_nodes():
        async with rig.watching(battle, node) as watcher:
            await node.stop()
            await until("the client is told to come back", lambda: SERVICE_RESTART in watcher.close_codes)
            await asyncio.gather(battle.deliver(battle.remark()), node.start())


async def supervisor_killed(rig):
    """The `serve` that runs its own Redis. The next one starts at once, and may meet the old Redis."""
    (node,), before = rig.nodes, await rig.store.pid()
    await node.kill()
    await node.start()
    assert await rig.store.pid() not in (before, None)
