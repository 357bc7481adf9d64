"""A battle's whole log, for exports, statistics and forks."""

import asyncio
from contextlib import suppress

from ...domain.history import History
from .chronicle import Rewound
from .room import Room


class Tome:
    """A room keeps only the end of a long log. The rest is read once for all who ask at about the same time."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._history: History | None = None
        self._lock = asyncio.Lock()
        self._used = False

    async def read(self) -> History:
        """A copy, which a thread may read while play goes on."""
        room = self._room
        if room.history.start == 0:
            return room.history.copy()
        async with self._lock:
            history, self._history = self._history, None
            history = (history and await self._extended(history)) or await room.chronicle.whole()
            self._history, self._used = history, True
            return history.copy()

    def shelve_if_unused(self) -> None:
        if not self._used:
            self._history = None
        self._used = False

    async def _extended(self, history: History) -> History | None:
        with suppress(Rewound):
            await self._room.chronicle.extend(history, mend=False)
            return history
        return None
