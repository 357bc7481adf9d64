"""Exact odds, found by running the real rules over every way that the dice can fall."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import cache

from . import turns
from .battle import Battle
from .commands import Command, Move
from .dice import Faces
from .events import Damage, Event, Healing
from .play import Play
from .rules import Candidate, Odds

MAX_BRANCHES = 1500
"""Beyond this (a joint attack by three or more, say) a move is offered without odds."""

MAX_REMEMBERED = 20_000

_remembered: dict[Hashable, tuple[Odds | None, tuple[str, ...]]] = {}


class Branches:
    """Dice that walk the tree of totals, one leaf for each run of the rules."""

    def __init__(self) -> None:
        self._path: list[tuple[int, int]] = []  # For each roll: how many dice, and their total.
        self._depth = 0

    def roll(self, count: int, by: str, purpose: str) -> Faces:
        if self._depth == len(self._path):
            self._path.append((count, count))
        self._depth += 1
        return _showing(*self._path[self._depth - 1])

    def chance(self) -> tuple[int, int]:
        """In how many ways this leaf comes about, and with how many dice."""
        ways = 1
        for count, total in self._path:
            ways *= _ways(count, total)
        return ways, sum(count for count, _ in self._path)

    def advance(self) -> bool:
        """Turn to the next leaf, if there is one."""
        self._depth = 0
        while self._path:
            count, total = self._path.pop()
            if total < 6 * count:
                self._path.append((count, total + 1))
                return True
        return False


@cache
def _ways(count: int, total: int) -> int:
    if count == 0:
        return int(total == 0)
    return sum(_ways(count - 1, total - face) for face in range(1, 7) if face <= total)


@cache
def _showing(count: int, total: int) -> Faces:
    low, higher = divmod(total, count)
    return (low + 1,) * higher + (low,) * (count - higher)


def odds_of(battle: Battle, move: Candidate) -> Odds | None:
    """Remembered by what they depend on, where the rule set can say: most positions come round again."""
    if move.subject is None or not (basis := battle.rules.odds_basis(battle, move)):
        return work_out(battle, move)
    key = (battle.rules.name, basis.facts)
    if (known := _remembered.get(key)) is None:
        if len(_remembered) >= MAX_REMEMBERED:
            _remembered.clear()
        known = _remembered[key] = (work_out(battle, move), basis.cast)
    odds, cast = known
    return odds and odds.but(assumes=tuple(c.but(by=basis.cast[cast.index(c.by)]) for c in odds.assumes))


def work_out(battle: Battle, move: Candidate) -> Odds | None:
    command, subject = move.command, move.subject
    if subject is None or not isinstance(command, Move):
        return None
    # The manual gm phase stops each run at the turn's end.
    battle = battle.rules.isolate(battle, move).but(gm="manual")
    leaves: Counter[tuple[str, int, int, int]] = Counter()
    assumed: list[Command] = []
    dice = Branches()
    for _ in range(MAX_BRANCHES):
        play = Play(battle, dice)
        if (outcome := _run(play, command, subject, assumed)) is None:
            return None
        ways, rolled = dice.chance()
        leaves[outcome, _dealt(play.events, subject), _healed(play.events, command.by), rolled] += ways
        if not dice.advance():
            return _total(leaves, assumed)
    return None


def _run(play: Play[Battle], command: Move, subject: str, assumed: list[Command]) -> str | None:
    """Play the move, and whatever others are assumed to answer, until the subject's fate is known."""
    turns.make_move(play, command)
    while (outcome := _verdict(play.events, subject)) is None and play.battle.pending:
        reply = play.battle.rules.assumed_reply(play.battle, play.battle.awaiting[0])
        if reply not in assumed:
            assumed.append(reply)
        turns.make_move(play, reply)
    return outcome


def _verdict(events: list[Event], subject: str) -> str | None:
    for event in reversed(events):
        if (verdict := event.verdict()) and verdict[0] == subject:
            return verdict[1]
    return None


def _dealt(events: list[Event], subject: str) -> int:
    return sum(event.amount for event in events if isinstance(event, Damage) and event.target == subject)


def _healed(events: list[Event], healer: str) -> int:
    return sum(event.amount for event in events if isinstance(event, Healing) and event.by == healer)


def _total(leaves: Counter[tuple[str, int, int, int]], assumed: list[Command]) -> Odds:
    outcomes: dict[str, Fraction] = {}
    damage = healing = Fraction()
    for (outcome, dealt, healed, rolled), ways in leaves.items():
        chance = Fraction(ways, 6**rolled)
        outcomes[outcome] = outcomes.get(outcome, Fraction()) + chance
        damage += chance * dealt
        healing += chance * healed
    return Odds(outcomes, damage, healing, tuple(assumed))
