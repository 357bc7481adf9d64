"""How many bytes one address may store."""

import time
from math import ceil

from ...domain.base.limits import MIB
from ...domain.base.phrase import Reason
from ..storage.capacity import Capacity

MOST_MIB = 256
WEEK_SECONDS = 7 * 86400
SMALL = 32 * 1024
"""The last quarter is kept for writes up to this size, so that a neighbour's import stops no duel."""
OVERHEAD = 256
"""What Redis spends on a write beyond its bytes."""

SPENT = Reason(
    "over_budget",
    "Your address has stored as much as it may for now: the limit is {most} MiB a week. Try again later",
    "С вашего адреса пока нельзя записать больше: предел — {most} МиБ в неделю. Повторите позже",
)


class Budget:
    """What an address has stored is forgotten evenly over a week. An address of None is never refused."""

    def __init__(self, capacity: Capacity) -> None:
        self.capacity = capacity
        self._clear_at: dict[str | None, float] = {}

    def check(self, address: str | None, size: int, *, new: bool = False) -> None:
        self.capacity.check(0, new=new)  # A full server says so, whoever asks.
        self.check_address(address, size)
        self.capacity.check(size, new=new)

    def check_address(self, address: str | None, size: int) -> None:
        if address is not None and not self.has_room(address, size):
            raise SPENT(most=ceil(self._most() / MIB))

    def has_room(self, address: str | None, size: int) -> bool:
        return self._spent(address) + size <= (MOST_MIB * MIB if size <= SMALL else self._most() * 3 / 4)

    def charge(self, address: str | None, size: int) -> None:
        now = time.monotonic()
        seconds = (size + OVERHEAD) / (MOST_MIB * MIB) * WEEK_SECONDS
        self._clear_at[address] = max(self._clear_at.get(address, now), now) + seconds

    def spend(self, address: str | None, size: int, *, new: bool = False) -> None:
        self.check(address, size, new=new)
        self.charge(address, size)

    def prune(self) -> None:
        now = time.monotonic()
        self._clear_at = {address: at for address, at in self._clear_at.items() if at > now}

    def _spent(self, address: str | None) -> float:
        return max(self._clear_at.get(address, 0) - time.monotonic(), 0) / WEEK_SECONDS * MOST_MIB * MIB

    def _most(self) -> float:
        """On a small server, nobody takes more than they leave to the others."""
        free = self.capacity.free
        return MOST_MIB * MIB if free is None else min(MOST_MIB * MIB, max(free, MIB))
