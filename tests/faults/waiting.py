import asyncio
import inspect
import time

PATIENCE = 90
"""Seconds before a wait is failed. It outlasts the longest lease, and no test passes by waiting it out."""


async def until(what, check):
    """The first truthy result of `check`, which may be async. `what` names the wait if it fails."""
    give_up = time.monotonic() + PATIENCE
    while True:
        result = check()
        if result := (await result if inspect.isawaitable(result) else result):
            return result
        assert time.monotonic() < give_up, f"Waited in vain until {what}"
        await asyncio.sleep(0.01)


async def soon(what, awaitable):
    try:
        return await asyncio.wait_for(awaitable, PATIENCE)
    except TimeoutError:
        raise AssertionError(f"Waited in vain until {what}") from None


async def cancel(tasks):
    """End these tasks, and raise what any of them had failed with."""
    tasks = list(tasks)
    for task in tasks:
        task.cancel()
    for outcome in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(outcome, Exception):
            raise outcome
