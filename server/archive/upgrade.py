"""Taking over the archive of release 0.1.0, which kept whole views, and a key for each beginning of a word.

The old keys are themselves the list of what is left to do. Each goes only after its replacement is stored, so
any number of nodes may do this at once, and may be stopped anywhere.
"""

import asyncio
from typing import Any

import msgspec

from ...domain.base.value import Value
from ..storage.keys import battle_in, key
from ..storage.store import Store
from .archive import Archive
from .index import ARCHIVE

PAUSE_SECONDS = 0.002
_KEYS_AT_ONCE = 200
_LABELS, _MARKS = key(ARCHIVE, "labels"), key(ARCHIVE, "unsettled")


class _OldSummary(Value):
    at: int
    view: dict[str, Any]


class Upgrade:
    def __init__(self, store: Store, archive: Archive) -> None:
        self._store, self._archive = store, archive
        self._is_done = False

    async def finish(self) -> None:
        redis = self._store.redis
        if self._is_done:
            return
        if await redis.exists(_LABELS) or await redis.exists(_MARKS):
            async for name in self._store.scan(key("*", "cards")):
                await self._convert(name)
                await asyncio.sleep(PAUSE_SECONDS)
            names: list[str] = []
            async for name in self._store.scan(key(ARCHIVE, "shelf:*")):
                names.append(name)
                if len(names) == _KEYS_AT_ONCE:
                    await redis.unlink(*names)
                    names = []
            await redis.unlink(*names, _LABELS, _MARKS)
        self._is_done = True

    async def _convert(self, name: str) -> None:
        """An old summary's field is its commit's seq and hash. The archive keeps only that of the log's head."""
        id, redis = battle_in(name), self._store.redis
        for field in await redis.hkeys(name):
            try:
                old = msgspec.json.decode(await redis.hget(name, field) or b"", type=_OldSummary)
            except msgspec.DecodeError:  # Another node has converted it, or it is spoilt.
                continue
            await self._archive.restore_view(id, old.view, field.decode().split()[1], old.at)
        await self._store.durably.unlink(name)
