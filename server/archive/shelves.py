"""The archive's index: each public battle's label, and sorted sets of battles by their latest activity."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence

from ...domain.value import Value
from ...projections.listing import Search, belongs, shelves_of
from ..storage.store import Store, key, script

ARCHIVE = "@archive"
"""A hash tag that no battle can have."""
LABELS = key(ARCHIVE, "labels")
SHELF = key(ARCHIVE, "shelf:")

_SHELVE, _SEARCH = script(__file__, "shelve.lua"), script(__file__, "search.lua")


class Filing(Value):
    """A battle's move from one label to another. An empty label is none."""

    id: str
    old: str
    new: str
    at: int


class Shelves:
    def __init__(self, store: Store) -> None:
        self._store, self._redis = store, store.redis

    async def labels(self, ids: Sequence[str]) -> list[str]:
        return [(label or b"").decode() for label in await self._redis.hmget(LABELS, ids)]

    async def file(self, filings: Sequence[Filing]) -> list[str]:
        """Returns the battles that were left alone, because their label was no longer the old one."""
        moves = (
            self._move(one, shelves_of(one.old) - shelves_of(one.new), shelves_of(one.new)) for one in filings
        )
        done = await asyncio.gather(*moves)
        return [filing.id for filing, moved in zip(filings, done, strict=True) if not moved]

    async def find(self, search: Search, start: int, count: int) -> list[str]:
        shelves = [SHELF + shelf for shelf in search.shelves()]
        if search.is_one_shelf():
            ids = await self._redis.zrevrange(shelves[0], start, start + count - 1)
        else:
            ids = await self._store.run(_SEARCH, [LABELS, *shelves], [start, count, *search.needles()])
        return [id.decode() for id in ids]

    async def take_off(self, id: str, search: Search) -> None:
        """Take a battle off those of a search's shelves that its label does not call for."""
        (label,) = await self.labels([id])
        await self._move(Filing(id, label, label, 0), set(search.shelves()) - shelves_of(label), ())

    async def ids(self) -> list[str]:
        return [id.decode() async for id, _ in self._redis.hscan_iter(LABELS, count=1000)]

    async def sweep(self) -> None:
        """Take every battle off the shelves that its label does not call for."""
        async for shelf, ids in self._contents():
            for id, label in zip(ids, await self.labels(ids), strict=True):
                if not belongs(label, shelf):
                    await self._move(Filing(id, label, label, 0), [shelf], ())

    async def _contents(self) -> AsyncIterator[tuple[str, list[str]]]:
        async for name in self._store.scan(SHELF + "*"):
            if ids := [id.decode() async for id, _ in self._redis.zscan_iter(name, count=1000)]:
                yield name.removeprefix(SHELF), ids

    async def _move(self, filing: Filing, leave: Collection[str], join: Collection[str]) -> int:
        keys = [LABELS, *(SHELF + shelf for shelf in (*leave, *join))]
        return await self._store.run(
            _SHELVE, keys, [filing.id, filing.old, filing.new, filing.at, len(leave)]
        )
