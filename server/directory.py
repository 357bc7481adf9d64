"""The list of public battles.

An entry is written before the commit that makes a battle public, and is only a hint: each battle is asked
whether it is public before it is shown.
"""

from ..domain.events import BattleCreated, VisibilitySet
from ..domain.history import Draft
from .store import Store, reaching_redis

KEY = "tw:public"


class Directory:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def note(self, battle: str, draft: Draft) -> None:
        if draft.battle.table.visibility == "public" and any(
            isinstance(event, BattleCreated | VisibilitySet) for event in draft.commit.events
        ):
            with reaching_redis():
                await self._redis.zadd(KEY, {battle: draft.commit.at})

    async def page(self, start: int, count: int) -> list[str]:
        """Battles' ids, the newest first."""
        with reaching_redis():
            return [id.decode() for id in await self._redis.zrevrange(KEY, start, start + count - 1)]
