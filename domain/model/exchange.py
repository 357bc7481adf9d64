"""A move's dice and arithmetic as a pure function, which play and odds both call."""

from collections.abc import Callable

from ..base.value import Value
from .events import Modifier


class Check(Value):
    """A roll of which only success matters, so that odds need try but two of its totals."""

    purpose: str
    count: int
    needed: int
    modifiers: tuple[Modifier, ...]

    @property
    def bar(self) -> int:
        """What the bare dice must reach."""
        return self.needed - sum([modifier.amount for modifier in self.modifiers])


class Result(Value):
    outcome: str
    damage: int = 0


class Exchange(Value):
    """Its fields are all that a result depends on, with no names. So they are the key of its odds too."""

    def resolve(self, succeeds: Callable[[Check], bool], /) -> Result:
        raise NotImplementedError
