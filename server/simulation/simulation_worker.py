"""A process that plays a part of a simulation, and writes a line of JSON for each battle."""

import os
from contextlib import suppress
from typing import Any

import msgspec

from ...domain.base.value import Value
from ...domain.log.simulation import opening, play_out
from ..base.workers import take_job


class SimulationJob(Value):
    setup: Any
    seed: int
    numbers: tuple[int, int, int]
    """The battles to play, as a range's start, stop and step."""


def main() -> None:
    job = take_job(SimulationJob)
    battle = opening(job.setup)
    with suppress(BrokenPipeError):
        for number in range(*job.numbers):
            os.write(1, msgspec.json.encode(play_out(battle, job.seed, number)) + b"\n")


if __name__ == "__main__":
    main()
