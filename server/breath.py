"""Long work on the event loop, in slices."""

import asyncio
import time
from collections.abc import AsyncGenerator, Iterable
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.003


async def breathing(items: Iterable[T]) -> AsyncGenerator[T]:
    """The same items, with a turn for everyone else whenever they and their use have taken a while."""
    breathed = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - breathed > SLICE_SECONDS:
            await asyncio.sleep(0)
            breathed = time.monotonic()
