"""One command being worked out: the battle so far, the events so far, and the dice."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from .battle import Battle
from .dice import D6, Dice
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
        sides: int = D6,
    ) -> RollMade:
        """Roll and record dice. The GM's bonuses count if the rule set lists `purpose` as `grantable`."""
        modifiers = self._with_bonuses(by, purpose, modifiers)
        faces = self.dice.roll(count, by, purpose, sides)
        total = sum(faces) + _sum_of(modifiers)
        if least is not None and total < least:
            total = least
        roll = RollMade(by, purpose, faces, total, modifiers, needed, self.battle.table_dice, sides)
        self.emit(roll)
        return roll

    def passes(
        self, by: str, purpose: str, count: int, *, needed: int, modifiers: Sequence[Modifier] = ()
    ) -> bool:
        """A roll of which only success matters, so that odds need try but two of its totals."""
        modifiers = self._with_bonuses(by, purpose, modifiers)
        shift = _sum_of(modifiers)
        faces = self.dice.roll(count, by, purpose, bar=needed - shift)
        roll = RollMade(by, purpose, faces, sum(faces) + shift, modifiers, needed, self.battle.table_dice)
        self.emit(roll)
        return roll.succeeded

    def roll_together(self, fighters: Sequence[str], purpose: str) -> int:
        """One plain die for each fighter, summed."""
        faces = self.dice.roll(len(fighters), fighters[0], purpose)
        rolls, table = zip(fighters, faces, strict=True), self.battle.table_dice
        self.emit(*[RollMade(by, purpose, (face,), face, table=table) for by, face in rolls])
        return sum(faces)

    def _with_bonuses(self, by: str, purpose: str, modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
        """Spend the GM's bonuses that wait for this roll."""
        bonuses = self.battle.fighters[by].bonuses
        if not bonuses or purpose not in self.battle.rules.grantable:
            return tuple(modifiers)
        due = [Modifier("gm", bonus.amount) for bonus in bonuses if bonus.roll in (None, purpose)]
        if due:
            self.emit(BonusesSpent(by, purpose))
        return (*modifiers, *due)


def _sum_of(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers) if modifiers else 0
