"""The moves to offer, and how a bot weighs them."""

from collections.abc import Iterator

from ..commands import EndTurn, Move, Take
from ..rules import Candidate, Offer
from ..targets import opponents_of
from ..words import Phrase
from . import arena
from .commands import Attack, Block, Dodge, Technique, Walk
from .glossary import GLOSSARY
from .house import Cell
from .moves import block_percent, cost_of, skill_of
from .state import ApBattle, ApFighter

GO_TO = Phrase("Go to [{x}, {y}]", "Перейти на [{x}, {y}]")
BLOCK = Phrase("Block {percent}%", "Блок {percent}%")


def candidates(battle: ApBattle, fighter: ApFighter) -> Iterator[Candidate]:
    if battle.pending:
        blocks = [Block(rate.ap, by=fighter.id) for rate in battle.house.blocks]
        yield from (describe(battle, move) for move in (Dodge(by=fighter.id), *blocks, Take(by=fighter.id)))
        return
    yield from (describe(battle, move) for move in _blows(battle, fighter))
    for steps, ring in arena.rings(battle, {fighter.at}):
        cost = steps * battle.house.move_cost
        if cost > fighter.ap:
            if steps == 1 and ring:  # One step stands for all, to say why there is no walking.
                yield _walk(fighter.id, ring[0], cost)
            break
        yield from (_walk(fighter.id, cell, cost).but(proven=True) for cell in ring)
    yield describe(battle, EndTurn(by=fighter.id))


def _blows(battle: ApBattle, fighter: ApFighter) -> Iterator[Move]:
    foes = opponents_of(battle.fighters, fighter)
    for skill in fighter.sheet.attacks:
        yield from (Attack(foe.id, skill.name, by=fighter.id) for foe in foes)
    for skill in fighter.sheet.techniques:
        targets = [foe.id for foe in foes] if skill.damage else [None]
        yield from (Technique(skill.name, target, by=fighter.id) for target in targets)


def _walk(by: str, cell: Cell, cost: int) -> Candidate:
    return Candidate(Walk(cell, by=by), GO_TO(x=cell[0], y=cell[1]), cost)


def describe(battle: ApBattle, move: Move) -> Candidate:
    cost = cost_of(battle, move)
    match move:
        case Walk():
            return _walk(move.by, move.to, cost)
        case Attack() | Technique():
            skill = skill_of(battle.fighters[move.by], move)
            draws_dice = isinstance(move, Attack) or skill.damage > 0
            subject = move.target if draws_dice else None
            return Candidate(move, Phrase(skill.name, skill.name), cost, subject, range=skill.range)
        case Block():
            return Candidate(move, BLOCK(percent=block_percent(battle.house, move.ap)), cost, move.by)
        case _:
            return Candidate(move, GLOSSARY[move.type], cost, move.by if battle.pending else None)


def assumed_reply(battle: ApBattle, fighter: ApFighter) -> Move:
    return Dodge(by=fighter.id) if fighter.ap >= battle.house.dodge_cost else Take(by=fighter.id)


class Judge:
    """A bot's scale, in hp: what a move deals or spares, less what its AP would deal if kept."""

    def __init__(self, battle: ApBattle, fighter: ApFighter) -> None:
        self._battle, self._fighter = battle, fighter
        house, sheet = battle.house, fighter.sheet
        self._skills = [(skill, house.attack_cost) for skill in sheet.attacks if skill.damage]
        self._skills += [(skill, house.technique_cost) for skill in sheet.techniques if skill.damage]
        self._foes = opponents_of(battle.fighters, fighter)
        self._gaps = {} if battle.pending else self._steps_to_range()

    def __call__(self, offer: Offer) -> float:
        move, ap = offer.move, self._fighter.ap
        damage = float(offer.odds.damage) if offer.odds else 0.0
        if self._battle.pending:
            return self._yield_of(ap - move.cost) - damage * (3 if damage >= self._fighter.hp / 2 else 1)
        if isinstance(move.command, Walk):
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

    def _gap(self, cell: Cell) -> int:
        return 0 if self._in_range(cell) else self._gaps.get(cell, 10_000)

    def _in_range(self, cell: Cell) -> bool:
        reach = max((skill.range for skill, cost in self._skills if cost <= self._fighter.pool), default=1)
        return any(arena.distance(cell, foe.at) <= reach for foe in self._foes)

    def _steps_to_range(self) -> dict[Cell, int]:
        """How far each cell is from an opponent, around walls, as far out as the bot itself stands."""
        gaps: dict[Cell, int] = {}
        if self._in_range(self._fighter.at):
            return gaps
        without_me = self._battle.with_fighter(self._fighter.id, out="left")
        for steps, ring in arena.rings(without_me, {foe.at for foe in self._foes}):
            gaps.update(dict.fromkeys(ring, steps))
            if self._fighter.at in gaps:
                break
        return gaps
