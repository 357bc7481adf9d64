"""How many spectators a battle has, on all nodes."""

from ..base.clock import now
from ..battles.room import Room
from ..storage.keys import battle_keys, channel
from ..storage.listener import CHAT_OR_VIEWERS
from ..storage.router import Script

LIFETIME = 60_000

# KEYS  1 node -> its count      ARGV  1 the node   2 its count   3 the key's lifetime
#                                    4 a channel to tell, or ''   5 its notice
_REPORT = Script("""#!lua
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
if ARGV[4] ~= '' then
  redis.call('SPUBLISH', ARGV[4], ARGV[5])
end
""")


class ViewerCount:
    def __init__(self, room: Room, node: str) -> None:
        self._room, self._store, self._node, self._key = room, room.store, node, battle_keys(room.id).viewers
        self.total = self._reported = 0

    async def report(self, spectators: int) -> None:
        """Record this node's spectators. The record lapses, so a dead node's are not counted for long."""
        if spectators or self._reported:
            changed = channel(self._room.id) if spectators != self._reported else ""
            report = self._node, f"{spectators} {now() + LIFETIME}", LIFETIME, changed, CHAT_OR_VIEWERS
            await self._store.run(_REPORT, [self._key], report)
            self._reported = spectators

    async def refresh(self) -> None:
        reports = [map(int, report.split()) for report in await self._store.redis.hvals(self._key)]
        total = sum(count for count, lapses in reports if lapses > now())
        if total != self.total:
            self.total = total
            self._room.wake()
