"""The node's time. It follows the system's, but takes up a jump only once the jump has lasted."""

import logging
import sys
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

TOLERANCE = 5000
"""Milliseconds. A smaller step is a correction, and is followed at once."""
PROBATION = 5 * 60_000
AHEAD = 60_000
"""A commit dated so far in the future was not made by a neighbour whose clock runs a little fast."""


def _system_time() -> int:
    return time.time_ns() // 1_000_000


def _uptime() -> int:
    """Nobody can set it, and it goes on while the machine sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    if sys.platform == "win32":
        return time.monotonic_ns() // 1_000_000
    return time.clock_gettime_ns(time.CLOCK_MONOTONIC) // 1_000_000


class Clock:
    def __init__(self, system: Callable[[], int] = _system_time, uptime: Callable[[], int] = _uptime) -> None:
        self._system, self._uptime = system, uptime
        self._offset = system() - uptime()
        self._doubt: tuple[int, int] | None = None
        """The system's offset since it jumped, and the uptime at which it did."""
        self.trusted_from = system() + PROBATION
        """A machine may boot with a wrong time, and learn the right one a little later."""
        self.skipped = range(0)
        """The times that the latest jump passed over."""
        self.jumps = 0

    def now(self) -> int:
        uptime = self._uptime()
        offset = self._system() - uptime
        if abs(offset - self._offset) <= TOLERANCE:
            if self._doubt:
                log.warning("The system clock is right again.")
            self._offset, self._doubt = offset, None
        elif not self._doubt or abs(offset - self._doubt[0]) > TOLERANCE:
            self._doubt = offset, uptime
            log.warning(
                "The system clock has jumped by %+d s. Battles keep the old time, unless this lasts %d minutes.",
                round((offset - self._offset) / 1000),
                PROBATION // 60_000,
            )
        elif uptime - self._doubt[1] >= PROBATION:
            log.warning(
                "Battles now follow the changed system clock. Deadlines that it passed over start afresh."
            )
            self.skipped, self.trusted_from = range(uptime + self._offset, uptime + offset), uptime + offset
            self._offset, self._doubt, self.jumps = offset, None, self.jumps + 1
        return uptime + self._offset


CLOCK = Clock()
"""A test may put another here: all of the server reads it through this module."""


def now() -> int:
    """Unix time in milliseconds."""
    return CLOCK.now()
