"""A blow's way: it is declared, every target replies in any order, and then each is settled in turn."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, Self

from ..base.value import Value
from ..model.battle import Phase
from ..model.play import B, Play
from ..model.rule_set.playing import Moves


class Blow(Value, kw_only=True):
    """A battle's `pending`. A rule set adds what the blow does, and the type of its replies."""

    attacker: str
    targets: tuple[str, ...]
    replies: Mapping[str, Any] = {}

    def unanswered(self) -> tuple[str, ...]:
        return tuple([id for id in self.targets if id not in self.replies])

    def with_reply(self, target: str, reply: object) -> Self:
        return self.but(replies={**self.replies, target: reply})

    def without(self, target: str) -> Self | None:
        """What is left of it once a target is settled."""
        left = tuple([id for id in self.targets if id != target])
        return self.but(targets=left) if left else None


class BlowMoves(Moves[B]):
    def asked(self, battle: B, /) -> tuple[Phase, tuple[str, ...]]:
        assert isinstance(battle.pending, Blow)
        return "defender", battle.pending.unanswered()

    def after_reply(self, play: Play[B], /) -> None:
        blow = play.battle.pending
        assert isinstance(blow, Blow)
        if not blow.unanswered():
            for target in blow.targets:
                self.settle_target(play, blow, target)

    @abstractmethod
    def settle_target(self, play: Play[B], blow: Any, target: str, /) -> None:
        """Roll for one target, and emit an event that takes them out of the blow."""
