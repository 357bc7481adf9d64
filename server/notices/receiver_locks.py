"""One request at a time to each receiver, across all nodes and battles, and none while it asks for quiet."""

import secrets

from ..storage.router import Script
from ..storage.store import Store

BUSY_WAIT = 250

_ACQUIRE = Script("""
local holder = redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET', 'PX', ARGV[2])
if holder == 'quiet' then
  return math.max(redis.call('PTTL', KEYS[1]), 1)
end
return holder and tonumber(ARGV[3]) or 0
""")
_RELEASE = Script("""
if ARGV[2] ~= '0' then
  redis.call('SET', KEYS[1], 'quiet', 'PX', ARGV[2])
elseif redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('DEL', KEYS[1])
end
""")


class ReceiverLocks:
    def __init__(self, store: Store, lease: int) -> None:
        self._store, self._lease, self._name = store, lease, secrets.token_hex(8)

    async def acquire(self, receiver: str) -> int:
        """0 if the lock is now ours, or else the milliseconds to wait."""
        return await self._store.run(_ACQUIRE, [_key(receiver)], (self._name, self._lease, BUSY_WAIT))

    async def release(self, receiver: str, quiet: int = 0) -> None:
        await self._store.run(_RELEASE, [_key(receiver)], (self._name, quiet))


def _key(receiver: str) -> str:
    return f"tw:notices:gate:{receiver}"
