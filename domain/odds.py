"""Exact odds, found by running the real rules over every way that the dice can fall."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from math import prod

from . import turns
from .battle import Battle
from .commands import Command, Move
from .dice import Faces
from .events import Damage, Event, Healing
from .play import Play
from .rules import Candidate, Odds
from .value import Value

MAX_EVENTS = 25_000
"""The most work for one move. Beyond it (a joint attack by three or more, say) the move has no odds."""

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

    def breadth(self) -> int:
        """How many leaves the tree would have if all were like this one."""
        return prod(5 * count + 1 for count, _ in self._path)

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
    if move.subject is None or not isinstance(move.command, Move):
        return None
    survey = _Survey(move, move.subject)
    # The manual gm phase stops each run at the turn's end.
    if survey.explore(battle.rules.isolate(battle, move).but(gm="manual"), move.command, _Route()):
        return _total(survey.leaves, survey.assumed)
    return None


class _Route(Value):
    """The way from the move to one point in its tree."""

    ways: int = 1
    rolled: int = 0
    breadth: int = 1
    dealt: int = 0
    healed: int = 0


class _Survey:
    """Plays a move, and whatever others are assumed to answer, until the subject's fate is known."""

    def __init__(self, move: Candidate, subject: str) -> None:
        self._move, self._subject = move, subject
        self.leaves: Counter[tuple[str, int, int, int]] = Counter()
        self.assumed: list[Command] = []
        self._events = 0
        self._covered = 0.0

    def explore(self, battle: Battle, command: Move, before: _Route) -> bool:
        """Follow one command over all its dice. False if there is no verdict, or too far to go."""
        dice = Branches()
        while True:
            play = Play(battle, dice)
            turns.make_move(play, command)
            ways, rolled = dice.chance()
            route = _Route(
                before.ways * ways,
                before.rolled + rolled,
                before.breadth * dice.breadth(),
                before.dealt + _dealt(play.events, self._subject),
                before.healed + _healed(play.events, self._move.command.by),
            )
            if not self._follow(play, route, opening=not battle.pending):
                return False
            if not dice.advance():
                return True

    def _follow(self, play: Play[Battle], route: _Route, *, opening: bool) -> bool:
        if (outcome := _verdict(play.events, self._subject)) is not None:
            self.leaves[outcome, route.dealt, route.healed, route.rolled] += route.ways
            self._events += len(play.events)
            self._covered += 1 / route.breadth
            # Judging the whole by the part that is covered gives up on a hopeless tree at once.
            return self._events <= MAX_EVENTS * min(2 * self._covered, 1)
        if not (battle := play.battle).pending:
            return False
        if opening:
            battle = battle.rules.isolate(battle, self._move)
        reply = battle.rules.assumed_reply(battle, battle.rules.asked(battle)[1][0])
        if reply not in self.assumed:
            self.assumed.append(reply)
        return self.explore(battle, reply, route)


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
