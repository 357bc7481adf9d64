"""Dice that fall every way in turn, for odds."""

from functools import lru_cache
from itertools import accumulate
from math import prod

from ..base.value import Value
from ..model.dice import D6, Faces


class _Fall(Value):
    """One way for a roll to go, which stands for all that the rules cannot tell from it."""

    faces: Faces
    ways: int
    out_of: int


class Branches:
    """Dice that walk the tree of falls, one leaf for each run of the rules."""

    def __init__(self) -> None:
        self._path: list[tuple[_Fall, ...]] = []  # For each roll: its present fall, then those still to come.
        self._widths: list[int] = []
        self._taken: list[_Fall] = []

    def roll(self, count: int, by: str, purpose: str, sides: int = D6, bar: int | None = None) -> Faces:
        if len(self._taken) == len(self._path):
            self._path.append(_falls(count, sides, bar))
            self._widths.append(len(self._path[-1]))
        self._taken.append(self._path[len(self._taken)][0])
        return self._taken[-1].faces

    def chance(self) -> tuple[int, int]:
        """In how many ways this leaf comes about, and out of how many."""
        return prod([fall.ways for fall in self._taken]), prod([fall.out_of for fall in self._taken])

    def breadth(self) -> int:
        """How many leaves the tree would have if all were like this one."""
        return prod(self._widths)

    def advance(self) -> bool:
        """Turn to the next leaf, if there is one."""
        self._taken.clear()
        while self._path:
            if later := self._path.pop()[1:]:
                self._path.append(later)
                return True
            self._widths.pop()
        return False


@lru_cache(maxsize=1024)
def _falls(count: int, sides: int, bar: int | None) -> tuple[_Fall, ...]:
    """One for each total or, given a bar, one for each side of it."""
    ways = _ways(count, sides)
    alike: dict[int, list[int]] = {}
    for total in range(count, sides * count + 1):
        alike.setdefault(total if bar is None else total >= bar, []).append(total)
    return tuple(
        _Fall(_showing(count, totals[0]), sum(ways[total] for total in totals), sides**count)
        for totals in alike.values()
    )


def _ways(count: int, sides: int) -> list[int]:
    """In how many ways these dice make each total."""
    ways = [1]
    for _ in range(count):
        below = [0] * (sides + 1) + list(accumulate(ways + [0] * (sides - 1)))
        ways = [most - least for least, most in zip(below, below[sides:], strict=False)]
    return ways


def _showing(count: int, total: int) -> Faces:
    low, higher = divmod(total, count)
    return (low + 1,) * higher + (low,) * (count - higher)
