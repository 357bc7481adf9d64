"""One command being worked out: the battle so far, the events so far, and the dice."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from .battle import Battle
from .dice import Dice
from .events import BonusesSpent, Event, Modifier, RollMade

B = TypeVar("B", bound=Battle)


class Play(Generic[B]):
    """States are immutable, so a play that ends in a refusal is simply thrown away."""

    __slots__ = ("battle", "dice", "events", "turn_over")

    def __init__(self, battle: B, dice: Dice) -> None:
        self.battle = battle
        self.dice = dice
        self.events: list[Event] = []
        self.turn_over = False
        """A rule set raises this to have the engine end the turn."""

    def emit(self, *events: Event) -> None:
        for event in events:
            self.battle = event.apply(self.battle)
        self.events += events

    def roll(
        self,
        by: str,
        purpose: str,
        count: int = 1,
        *,
        modifiers: Sequence[Modifier] = (),
        needed: int | None = None,
        least: int | None = None,
    ) -> RollMade:
        """Roll and record dice. The GM's bonuses count if the rule set lists `purpose` as `grantable`."""
        faces = self.dice.roll(count, by, purpose)
        if self.battle.fighters[by].bonuses and purpose in self.battle.rules.grantable:
            modifiers = (*modifiers, *self._spend_bonuses(by, purpose))
        total = sum(faces)
        for modifier in modifiers:
            total += modifier.amount
        if least is not None and total < least:
            total = least
        roll = RollMade(by, purpose, faces, total, tuple(modifiers), needed, self.battle.table_dice)
        self.emit(roll)
        return roll

    def roll_together(self, fighters: Sequence[str], purpose: str) -> int:
        """One plain die for each fighter, summed."""
        faces = self.dice.roll(len(fighters), fighters[0], purpose)
        for by, face in zip(fighters, faces, strict=True):
            self.emit(RollMade(by, purpose, (face,), face, table=self.battle.table_dice))
        return sum(faces)

    def _spend_bonuses(self, by: str, purpose: str) -> list[Modifier]:
        due = [
            Modifier("gm", b.amount) for b in self.battle.fighters[by].bonuses if b.roll in (None, purpose)
        ]
        if due:
            self.emit(BonusesSpent(by, purpose))
        return due
