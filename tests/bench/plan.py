"""How much to measure."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    runs: int = 3
    seconds: float = 5
    minutes: float = 10
    scale: float = 1

    def scaled(self, count):
        return max(1, round(count * self.scale))


def lasting(seconds):
    """Count 0, 1, 2… until the time is up. The first round always happens."""
    end, count = time.monotonic() + seconds, 0
    while count == 0 or time.monotonic() < end:
        yield count
        count += 1
