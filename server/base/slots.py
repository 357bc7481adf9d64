"""How many jobs that hold much memory for a moment may run at once. The rest wait, holding nothing."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from ...domain.base.phrase import Reason
from .slices import SHARE

WAIT_SECONDS = 30

CROWDED = Reason(
    "rate_limited",
    "Too many large requests at once: this one found no turn in {seconds} seconds. Try again shortly",
    "Слишком много больших запросов сразу: очередь не дошла до этого за {seconds} с. Повторите чуть позже",
)


class Slots:
    def __init__(self, *, battle: int, address: int, node: int) -> None:
        self._sizes = battle, address, node
        self._semaphores = WeakValueDictionary[object, asyncio.Semaphore]()

    @asynccontextmanager
    async def held(self) -> AsyncGenerator[None]:
        """The narrowest is taken first, so that no battle or address has a long queue ahead of others."""
        share = SHARE.get()
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(WAIT_SECONDS):
                    for key, size in zip((share, share.owner, None), self._sizes, strict=True):
                        semaphore = self._semaphores.setdefault(key, asyncio.Semaphore(size))
                        await stack.enter_async_context(semaphore)
            except TimeoutError:
                raise CROWDED(seconds=WAIT_SECONDS) from None
            yield
