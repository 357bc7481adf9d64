"""Lines from standard input, without holding up the feed."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout


def typed_lines() -> AsyncIterator[str]:
    return _edited() if sys.stdin.isatty() and sys.stdout.isatty() else _piped()


async def _edited() -> AsyncIterator[str]:
    """Updates print above the prompt, so a half-typed post survives them."""
    session = PromptSession[str]()
    with patch_stdout():
        while True:
            try:
                yield await session.prompt_async("> ")
            except (EOFError, KeyboardInterrupt):
                yield "quit"


async def _piped() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        # Unbuffered, because a daemon thread that holds sys.stdin's lock aborts the interpreter at exit.
        with suppress(RuntimeError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
            for line in source:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
