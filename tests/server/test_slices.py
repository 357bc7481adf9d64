"""Work shares the event loop. The clock here moves only when a step is taken."""

import asyncio

import pytest

from turnwright.server import slices
from turnwright.server.slices import in_slices


@pytest.fixture
def steps(monkeypatch):
    """Who took each step so far. Three steps fill a slice."""
    taken = []
    monkeypatch.setattr(slices, "perf_counter", lambda: len(taken))
    monkeypatch.setattr(slices, "SLICE_SECONDS", 3)
    return taken


def work(steps, name, length):
    for _ in range(length):
        steps.append(name)
        yield
    return name


async def test_many_jobs_share_one_slice_a_round(steps):
    everything, counts = asyncio.gather(*(in_slices(work(steps, n, 10)) for n in range(25))), []
    while not everything.done():
        before = len(steps)
        await asyncio.sleep(0)
        counts.append(len(steps) - before)
    assert max(counts) == 3
    assert everything.result() == list(range(25))


async def test_a_short_job_does_not_wait_for_a_long_one_to_end(steps):
    await asyncio.gather(in_slices(work(steps, "L", 7)), in_slices(work(steps, "s", 1)))
    assert "".join(steps) == "LLLsLLLL"


async def test_cancelled_work_is_dropped(steps):
    dropped = in_slices(work(steps, "d", 100))
    await asyncio.sleep(0)
    dropped.cancel()
    await in_slices(work(steps, "k", 5))
    assert "".join(steps) == "dddkkkkk"


async def test_a_fault_reaches_its_caller_and_no_other(steps):
    def faulty():
        yield
        raise LookupError("lost")

    failed, sound = in_slices(faulty()), in_slices(work(steps, "s", 5))
    with pytest.raises(LookupError, match="lost"):
        await failed
    assert await sound == "s"
