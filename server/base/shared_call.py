"""One run of a costly refresh for a whole crowd of callers."""

import asyncio
from collections.abc import Awaitable, Callable


class SharedCall:
    def __init__(self, lock: asyncio.Lock) -> None:
        self._lock = lock
        self._asked = self._served = 0

    async def run(self, refresh: Callable[[], Awaitable[None]]) -> None:
        """Any run that began after this call will do."""
        asked = self._asked = self._asked + 1
        async with self._lock:
            if asked > self._served:
                served = self._asked
                await refresh()
                self._served = served
