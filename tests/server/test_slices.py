"""Work shares the event loop. The clock here moves only when a step is taken."""

import asyncio

import pytest

from turnwright.server.base import slices
from turnwright.server.base.slices import SHARE, Share, in_slices, promptly


@pytest.fixture
def steps(monkeypatch):
    """Who took each step so far. Three steps fill a slice."""
    taken = []
    monkeypatch.setattr(slices, "perf_counter", lambda: len(taken))
    monkeypatch.setattr(slices, "SLICE_SECONDS", 3)
    monkeypatch.setattr(slices, "REST", 0)
    monkeypatch.setattr(slices, "_resting", {})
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


def on_behalf(address, battle, job):
    SHARE.set(Share(address, battle))
    return in_slices(job)


async def test_an_address_gets_no_more_turns_for_having_more_jobs_or_battles(steps):
    crowd = [on_behalf("many", str(n), work(steps, "m", 30)) for n in range(20)]
    await on_behalf("one", "duel", work(steps, "o", 9))
    assert "".join(steps).startswith("ooommmooommmooo")
    await asyncio.gather(*crowd)


async def test_after_a_long_step_its_owner_rests_and_others_go_on(monkeypatch):
    clock = [0]
    monkeypatch.setattr(slices, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(slices, "_resting", {})
    SHARE.set(Share("greedy"))
    await promptly(lambda: clock.__setitem__(0, 0.09))
    again = asyncio.create_task(promptly(lambda: "again"))
    assert await on_behalf("modest", "", work([], "done", 3)) == "done"
    await asyncio.sleep(0.01)
    assert not again.done()
    clock[0] = 0.12
    assert await again == "again"
