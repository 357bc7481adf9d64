"""The archive of public battles, which is searched and paged without loading a log.

Before each commit of a public battle, a node marks the battle as unsettled and proposes a summary. Before each
listing, unsettled battles are indexed by the summary of whatever commit really was stored. A battle that is not
public writes nothing: one that has ceased to be has no summary for its head, and goes when a page meets it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, cast

from ...domain.log.draft import Draft
from ...domain.log.history import History
from ...projections.search import Search
from ...projections.view import view
from ..base.clock import now
from ..base.shared_call import SharedCall
from ..protocol import Listed, Listing
from ..storage.keys import key
from ..storage.router import Script
from ..storage.store import GRACE, Store
from .index import ARCHIVE, BATCH, Index, position_of
from .summaries import Head, Summaries

MARKS = key(ARCHIVE, "marks")

# KEYS  1 the marks      ARGV  marks and their times. One that has been written again since then stays.
_UNMARK = Script("""#!lua flags=allow-oom
for n = 1, #ARGV, 2 do
  if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[n])) == tonumber(ARGV[n + 1]) then
    redis.call('ZREM', KEYS[1], ARGV[n])
  end
end
""")


class Archive:
    def __init__(self, store: Store) -> None:
        self._store, self._redis = store, store.redis
        self._summaries, self._index = Summaries(store), Index(store)
        self._settling = SharedCall(asyncio.Lock())

    async def note(self, battle: str, draft: Draft) -> None:
        """Call it before the append, which may then fail or lose a race."""
        if draft.battle.table.visibility == "public":
            commit = draft.commit
            # The mark comes first: a full Redis refuses it, and it leads to the summary of a log never stored.
            await self._store.durably.zadd(MARKS, {f"{battle} {commit.seq}": now()})
            await self._summaries.propose(battle, view(draft.battle), commit.hash, commit.at)

    async def page(self, search: Search, start: int, count: int, charge: Callable[[], None]) -> Listing:
        """`charge` is called for each further step of a long search, and may refuse it."""
        await self.settle()
        while True:
            found = await self._index.find(search, start, count + 1, charge)
            heads = await self._reindex([*found])
            listed = [
                Listed(id, summary.at, cast(Any, summary.view))
                for id, position in found.items()
                if (summary := heads[id].summary)
                and (position == position_of(id, summary) or search.matches(summary.terms))
            ]
            if len(listed) == len(found):
                return Listing(listed[:count], start + count if len(found) > count else None)

    async def settle(self) -> None:
        """Index the marked battles."""
        await self._settling.run(self._settle)

    # Rebuilding. The log may grow meanwhile, but then its writer has left a newer summary.

    async def restore(self, battle: str, history: History) -> None:
        if history.battle.table.visibility == "public":
            await self.restore_view(battle, view(history.battle), history.head, history.time)
        else:
            await self._summaries.remove(battle, history.seq)
            await self._reindex([battle])

    async def restore_view(self, battle: str, view: Mapping[str, Any], hash: str, at: int) -> None:
        await self._summaries.propose(battle, view, hash, at)
        if not (await self._reindex([battle], anew=True))[battle].seq:  # It has just been deleted.
            await self._summaries.clear(battle)

    async def forget(self, battle: str) -> None:
        await self._summaries.clear(battle)
        await self._reindex([battle])

    async def sweep(self) -> None:
        """Remove from the index whatever no summary calls for."""
        await self.settle()
        async for id in self._index.ids():
            await self._reindex([id])
        await self._index.drop_strays()

    async def _settle(self) -> None:
        cursor = None
        while cursor != 0:
            cursor, marks = await self._redis.zscan(MARKS, cursor or 0, count=BATCH)
            for start in range(0, len(marks), BATCH):  # A small set comes whole.
                await self._settle_marks(marks[start : start + BATCH])

    async def _settle_marks(self, marks: Sequence[tuple[bytes, float]]) -> None:
        too_old, ids = now() - GRACE, [mark.decode().split()[0] for mark, _ in marks]
        heads, done = await self._reindex([*set(ids)]), list[str | bytes | float]()
        for id, (mark, written) in zip(ids, marks, strict=True):
            if written <= too_old and not heads[id].seq:  # Deleted, or never stored.
                await self._summaries.clear(id)
            if written <= too_old or int(mark.split()[1]) <= heads[id].seq:
                done += mark, written
        if done:
            await self._store.run(_UNMARK, [MARKS], done)

    async def _reindex(self, ids: Sequence[str], *, anew: bool = False) -> dict[str, Head]:
        """Bring these battles' entries up to their logs.

        A position is read before the head and replaced only if unchanged, so an older head never wins.
        """
        heads: dict[str, Head] = {}
        while ids:
            positions = await self._index.positions(ids)
            heads.update(zip(ids, await self._summaries.heads(ids), strict=True))
            moves: dict[str, Awaitable[bool]] = {
                id: self._index.move(id, old, heads[id].summary)
                for id, old in zip(ids, positions, strict=True)
                if anew or old != position_of(id, heads[id].summary)
            }
            done: list[bool] = await asyncio.gather(*moves.values())
            ids = [id for id, moved in zip(moves, done, strict=True) if not moved]
        return heads
