"""The index: one entry for each public battle, in a sorted set that is ordered by its members' text.

An entry is the battle's position, `TIME:ID:HASH` of its latest commit, and then its search terms.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import chain

from ...projections.search import Search
from ..storage.keys import key
from ..storage.router import Script
from ..storage.store import Store
from .summaries import StoredSummary

ARCHIVE = "@archive"
"""A hash tag that no battle can have."""
INDEX, POSITIONS = _KEYS = key(ARCHIVE, "index"), key(ARCHIVE, "positions")
BATCH = 40

_MOVE, _SEARCH = Script.beside(__file__, "move.lua"), Script.beside(__file__, "search.lua")
# KEYS  1 the index   2 battle -> position      ARGV  1 an entry
_DROP_IF_STRAY = Script("""#!lua flags=allow-oom
local position, battle = string.match(ARGV[1], '^(%d+:([^:]+):%x+)|')
if not position or redis.call('HGET', KEYS[2], battle) ~= position then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
""")


def position_of(id: str, summary: StoredSummary | None) -> str:
    return f"{summary.at:015}:{id}:{summary.hash[:16]}" if summary else ""


class Index:
    def __init__(self, store: Store) -> None:
        self._store, self._redis = store, store.redis
        self._stepping = asyncio.Lock()
        """Searches take turns, so a command waits behind one step, however many of them there are."""

    async def positions(self, ids: Sequence[str]) -> list[str]:
        return [(position or b"").decode() for position in await self._redis.hmget(POSITIONS, ids)]

    async def move(self, id: str, old: str, summary: StoredSummary | None) -> bool:
        """False means that the battle's position was no longer `old`, and it was left alone."""
        args = id, old, position_of(id, summary), summary.terms if summary else ""
        return bool(await self._store.run(_MOVE, _KEYS, args))

    async def find(
        self, search: Search, start: int, count: int, charge: Callable[[], None]
    ) -> dict[str, str]:
        """Positions by battle, the latest first. `charge` is called for each step but the first."""
        if start and start >= await self._redis.zcard(INDEX):
            return {}
        if not (top := await self._redis.zrange(INDEX, -1, -1)):
            return {}
        # A battle that is played between two steps moves to the front, and pushes earlier ones into the page.
        early = min(start, count)
        found = await self._walk(search, b"[" + top[0], b"-", start - early, early + count, charge)
        moved = await self._walk(search, b"+", b"(" + top[0], 0, count, charge)
        return {id: moved.get(id) or found[id] for id in list(moved | found)[early : early + count]}

    async def _walk(
        self, search: Search, cursor: bytes, end: bytes, skip: int, wanted: int, charge: Callable[[], None]
    ) -> dict[str, str]:
        found, texts = dict[str, str](), [*chain(*search.conditions())]
        while True:
            async with self._stepping:
                args = cursor, end, skip, wanted - len(found), *texts
                cursor, skip, positions = await self._store.run(_SEARCH, _KEYS, args)
            found |= {position.split(":")[1]: position for position in map(bytes.decode, positions)}
            if not cursor or len(found) == wanted:
                return found
            charge()

    async def ids(self) -> AsyncIterator[str]:
        async for id, _ in self._redis.hscan_iter(POSITIONS, count=BATCH):
            yield id.decode()

    async def drop_strays(self) -> None:
        """Only damage leaves an entry that no position points to, and a search passes it over."""
        async for entry, _ in self._redis.zscan_iter(INDEX, count=BATCH):
            await self._store.run(_DROP_IF_STRAY, _KEYS, [entry])
