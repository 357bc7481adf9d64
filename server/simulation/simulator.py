"""Running a simulation in worker processes, for the server and the command line alike."""

import asyncio
from asyncio.subprocess import PIPE
from collections.abc import Callable

import msgspec

from ...domain.base.phrase import Reason
from ...domain.log.simulation import Outcome, Report, opening, report
from ..base.workers import worker
from . import simulation_worker
from .simulation_worker import SimulationJob

NICENESS = 10

WORKER_LOST = Reason(
    "unavailable",
    "The process that plays the battles could not start, or stopped early",
    "Процесс, который разыгрывает бои, не запустился или прервался",
)


async def simulate(
    setup: object,
    battles: int,
    seed: int,
    *,
    jobs: int = 1,
    seconds: float | None = None,
    on_battle: Callable[[], object] = lambda: None,
) -> Report:
    """When `seconds` run out, report the battles played so far. No worker outlives the call."""
    battle, outcomes = await asyncio.to_thread(opening, setup), list[Outcome]()

    def record(outcome: Outcome) -> None:
        outcomes.append(outcome)
        on_battle()

    parts = [SimulationJob(setup, seed, (first, battles, jobs)) for first in range(min(jobs, battles))]
    tasks = [asyncio.create_task(_play(job, record)) for job in parts]
    try:
        done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()
    return report(battle, outcomes, seed, battles)


async def _play(job: SimulationJob, record: Callable[[Outcome], None]) -> None:
    try:
        async with worker(simulation_worker.__name__, job, NICENESS, stdout=PIPE) as process:
            assert process.stdout
            for _ in range(*job.numbers):
                if not (line := await process.stdout.readline()).endswith(b"\n"):
                    raise WORKER_LOST()
                record(msgspec.json.decode(line, type=Outcome))
    except OSError:
        raise WORKER_LOST() from None
