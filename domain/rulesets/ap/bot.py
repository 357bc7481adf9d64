"""How a bot weighs its offers."""

from collections.abc import Callable

from ...mechanics.arena import Cell, distance
from ...model.commands import EndTurn
from ...model.offer import Offer
from ...model.rule_set.advising import Bot
from ...model.targets import opponents_of
from .commands import Walk
from .state import ApBattle, ApFighter

WALK_FIRST = 1e13
"""A walk that brings a stronger blow into range ranks above any blow from here."""


class ApBot(Bot[ApBattle]):
    def judge(self, battle: ApBattle, fighter: str) -> Callable[[Offer], float]:
        return Judge(battle, battle.fighters[fighter])


class Judge:
    """A bot's scale, in hp: what a move deals or spares, less what its AP would deal if kept."""

    def __init__(self, battle: ApBattle, fighter: ApFighter) -> None:
        self._battle, self._fighter = battle, fighter
        house, sheet = battle.house, fighter.sheet
        self._skills = [(skill, house.attack_cost) for skill in sheet.attacks if skill.damage]
        self._skills += [(skill, house.technique_cost) for skill in sheet.techniques if skill.damage]
        self._foes = opponents_of(battle.fighters, fighter)
        self._reach = max((skill.range for skill, cost in self._skills if cost <= fighter.pool), default=1)
        self._nearest: dict[Cell, int] = {}
        self._best_here = self._best_from(fighter.at, fighter.ap)
        self._gaps = {} if battle.pending else self._steps_to_range()

    def __call__(self, offer: Offer) -> float:
        move, ap = offer.move, self._fighter.ap
        damage = float(offer.odds.damage) if offer.odds else 0.0
        if self._battle.pending:
            return self._yield_of(ap - move.cost) - damage * (3 if damage >= self._fighter.hp / 2 else 1)
        if isinstance(move.command, Walk):
            if (better := self._best_from(move.command.to, ap - move.cost) - self._best_here) > 0:
                return WALK_FIRST + better - move.cost / (ap + 1)
            gained = self._gap(self._fighter.at) - self._gap(move.command.to)
            # Closing in ranks above ending the turn and below any blow, and a shorter way is better.
            return 1e-3 * (1 - 1 / (1 + gained)) - 1e-15 * move.cost if gained > 0 else -1
        if damage and move.subject:
            target = self._battle.fighters[move.subject]
            return 1 + damage + self._yield_of(ap - move.cost) + damage / target.hp
        return 0 if isinstance(move.command, EndTurn) else -1

    def _yield_of(self, ap: int) -> float:
        """Roughly what `ap` deals, allowing for dodges and defence."""
        return 0.55 * max((skill.damage * (ap // cost) for skill, cost in self._skills), default=0)

    def _best_from(self, cell: Cell, ap: int) -> int:
        """The most that `ap` can deal from a cell, with one skill."""
        nearest = self._to_nearest_foe(cell)
        return max(
            (skill.damage * (ap // cost) for skill, cost in self._skills if skill.range >= nearest), default=0
        )

    def _gap(self, cell: Cell) -> int:
        return 0 if self._in_range(cell) else self._gaps.get(cell, 10_000)

    def _in_range(self, cell: Cell) -> bool:
        return self._to_nearest_foe(cell) <= self._reach

    def _to_nearest_foe(self, cell: Cell) -> int:
        if cell not in self._nearest:
            self._nearest[cell] = min(distance(cell, foe.at) for foe in self._foes)
        return self._nearest[cell]

    def _steps_to_range(self) -> dict[Cell, int]:
        """How far each cell is from an opponent, around walls, as far out as the bot itself stands."""
        gaps: dict[Cell, int] = {}
        if self._in_range(self._fighter.at):
            return gaps
        without_me = self._battle.with_fighter(self._fighter.id, out="left")
        for steps, ring in without_me.house.arena.rings(
            {foe.at for foe in self._foes}, without_me.occupants()
        ):
            gaps.update(dict.fromkeys(ring, steps))
            if self._fighter.at in gaps:
                break
        return gaps
