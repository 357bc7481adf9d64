"""The moves to offer, and the replies to expect."""

from collections.abc import Iterator
from functools import lru_cache

from ...base.phrase import Phrase
from ...mechanics.arena import Cell
from ...model.commands import EndTurn, Move, Take
from ...model.offer import Candidate
from ...model.rule_set.advising import Candidates
from ...model.targets import opponents_of
from .commands import Attack, Block, Dodge, Technique, Walk
from .glossary import GLOSSARY
from .moves import block_percent, cost_of, skill_of
from .state import ApBattle, ApFighter

GO_TO = Phrase("Go to [{x}, {y}]", "Перейти на [{x}, {y}]")
BLOCK = Phrase("Block {percent}%", "Блок {percent}%")


class ApCandidates(Candidates[ApBattle]):
    def candidates(self, battle: ApBattle, by: str) -> Iterator[Candidate]:
        fighter = battle.fighters[by]
        if battle.pending:
            yield from (self.describe(battle, move) for move in _replies(battle, fighter.id))
            return
        yield from (self.describe(battle, move) for move in _blows(battle, fighter))
        for steps, ring in battle.house.arena.rings([fighter.at], battle.occupants()):
            cost = steps * battle.house.move_cost
            if cost > fighter.ap:
                if steps == 1 and ring:  # One step stands for all, to say why there is no walking.
                    yield _walk(fighter.id, ring[0], cost)
                break
            yield from (_walk(fighter.id, cell, cost, proven=True) for cell in ring)
        yield self.describe(battle, EndTurn(by=fighter.id))

    def describe(self, battle: ApBattle, move: Move) -> Candidate:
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

    def default_move(self, battle: ApBattle, by: str) -> Move:
        return Take(by=by) if battle.pending else EndTurn(by=by)

    def usual_orders(self, battle: ApBattle, by: str) -> list[tuple[Move, Phrase]]:
        return [(move, self.describe(battle, move).label) for move in _replies(battle, by)]

    def assumed_reply(self, battle: ApBattle, by: str) -> Move:
        return Dodge(by=by) if battle.fighters[by].ap >= battle.house.dodge_cost else Take(by=by)

    def threat(self, battle: ApBattle) -> str:
        assert battle.pending
        return battle.pending.kind


def _replies(battle: ApBattle, by: str) -> list[Move]:
    return [Dodge(by=by), *(Block(rate.ap, by=by) for rate in battle.house.blocks), Take(by=by)]


def _blows(battle: ApBattle, fighter: ApFighter) -> Iterator[Move]:
    foes = opponents_of(battle.fighters, fighter)
    for skill in fighter.sheet.attacks:
        yield from (Attack(foe.id, skill.name, by=fighter.id) for foe in foes)
    for skill in fighter.sheet.techniques:
        targets = [foe.id for foe in foes] if skill.damage else [None]
        yield from (Technique(skill.name, target, by=fighter.id) for target in targets)


def _walk(by: str, cell: Cell, cost: int, *, proven: bool = False) -> Candidate:
    return Candidate(Walk(cell, by=by), _go_to(cell), cost, proven=proven)


@lru_cache(maxsize=4096)  # Wording it was most of the cost of offering a step.
def _go_to(cell: Cell) -> Phrase:
    return GO_TO(x=cell[0], y=cell[1])
