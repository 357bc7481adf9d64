"""Worker processes, for jobs that take a whole core.

A worker reads its job as a line of JSON. It lives only while its standard input stays open, and the kernel closes
that however the parent dies.
"""

import asyncio
import os
import signal
import sys
import threading
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec
from msgspec.json import encode

T = TypeVar("T")


@asynccontextmanager
async def worker(module: str, job: object, niceness: int, **outputs: Any) -> AsyncGenerator[Process]:
    """Run a module on a job, for no longer than the block. `outputs` are its `stdout` and `stderr`."""
    # -P keeps the current folder off the import path. In its own session, it hears no Ctrl-C.
    command = (sys.executable, "-P", "-m", module)
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, start_new_session=True, **outputs)
    assert process.stdin
    try:
        if sys.platform != "win32":
            with suppress(ProcessLookupError):  # Real battles come first.
                os.setpriority(os.PRIO_PROCESS, process.pid, min(os.nice(0) + niceness, 19))
        process.stdin.write(encode(job) + b"\n")
        yield process
    finally:
        process.stdin.close()  # A signal would race with asyncio's reaping of one that has just ended.
        await process.communicate()


def take_job(kind: type[T]) -> T:
    """A worker calls it first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    if not (line := sys.stdin.buffer.readline()).endswith(b"\n"):
        sys.exit(1)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return msgspec.json.decode(line, type=kind)


def _end_with_parent() -> None:
    with suppress(OSError):
        os.read(0, 1)
    os._exit(1)
