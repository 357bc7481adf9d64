"""Long work, done on the event loop a slice at a time.

All the work of a loop shares one slice in each of its rounds, so sockets never wait for more than that. A thread
would not do: it keeps the GIL for 5 ms whenever the loop makes a system call.
"""

import asyncio
from collections import deque
from time import perf_counter
from typing import Any, TypeVar

from ..domain.work import Work

T = TypeVar("T")
Job = tuple[Work[Any], asyncio.Future[Any]]

SLICE_SECONDS = 0.002

_waiting: dict[asyncio.AbstractEventLoop, deque[Job]] = {}


def in_slices(work: Work[T]) -> asyncio.Future[T]:
    """Its result, once it has had enough turns. Cancelling the future drops the work."""
    loop = asyncio.get_running_loop()
    if loop not in _waiting:
        _waiting[loop] = deque()
        loop.call_soon(_serve, loop)
    result: asyncio.Future[T] = loop.create_future()
    _waiting[loop].append((work, result))
    return result


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    jobs, until = _waiting[loop], perf_counter() + SLICE_SECONDS
    while jobs and perf_counter() < until:
        work, result = job = jobs.popleft()
        if not result.cancelled():
            _advance(work, result, until)
        if not result.done():
            jobs.append(job)
    if jobs:
        loop.call_soon(_serve, loop)
    else:
        del _waiting[loop]


def _advance(work: Work[T], result: asyncio.Future[T], until: float) -> None:
    try:
        next(work)
        while perf_counter() < until:
            next(work)
    except StopIteration as done:
        result.set_result(done.value)
    except Exception as fault:
        result.set_exception(fault)
