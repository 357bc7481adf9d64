"""`ap` as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping

from .. import gm
from .. import refusals as shared
from ..battle import Phase
from ..commands import Command, EndTurn, Move, Take
from ..events import Event, MoveDropped, RollMade
from ..limits import MAX_NUMBER
from ..parsing import INVALID
from ..play import Play
from ..rules import Candidate, OddsBasis, Offer, RuleSet
from ..story import Line, Rule
from ..value import tagged_in
from ..words import Phrase, Refusal
from . import advice, arena, commands, events, formulas, moves, narration, refusals, tactics
from .casts import CASTS
from .commands import ApAdjust
from .events import ApSet, DamageDealt, MarkSet, Placed, PoolFilled, PoolTooSmall
from .glossary import GLOSSARY
from .house import House
from .shown import Shown, ShownBlow, ShownFighter
from .state import ApBattle, ApFighter, Sheet
from .tally import COUNTED, tally
from .vocabulary import VOCABULARY

MAX_MARKS = 20


class ActionPoints(RuleSet[ApBattle]):
    name = "ap"
    version = 1
    title = Phrase("Action points", "Очки действий")
    summary = Phrase(
        "Tactics on a grid. One pool of points pays for steps, blows, dodges and blocks.",
        "Тактика на клетках. Из одного запаса очков платят за шаги, удары, увороты и блоки.",
    )
    battle = ApBattle
    house = House
    sheet = Sheet
    commands = (*tagged_in(commands, Command), EndTurn, Take)
    events = tagged_in(events, Event)
    grantable = ("dodge", "critical")
    replies = ("dodge", "block", "take")
    threats = ("attack", "technique")
    glossary = GLOSSARY
    counted = COUNTED
    vocabulary = VOCABULARY
    casts = CASTS

    # Entering

    def check_house(self, house: House) -> None:
        for wall in house.walls:
            try:
                arena.check_inside(house, wall)
            except Refusal as outside:
                raise INVALID(place="house.walls", fault=outside.phrase) from None
        if len({rate.ap for rate in house.blocks}) < len(house.blocks):
            raise refusals.REPEATED_BLOCK()
        if house.luck_floor > house.luck_cap:
            raise refusals.LUCK_BOUNDS()

    def prepare(
        self, battle: ApBattle, sheets: Mapping[str, Sheet], teams: Mapping[str, str]
    ) -> dict[str, Sheet]:
        for id, sheet in sheets.items():
            if formulas.pool(sheet, battle.house) > MAX_NUMBER:
                raise refusals.TOO_LARGE(name=id, most=MAX_NUMBER)
            for skills in (sheet.attacks, sheet.techniques):
                names = [skill.name for skill in skills]
                if twice := [name for name in names if names.count(name) > 1]:
                    raise refusals.REPEATED_SKILL(name=id, skill=twice[0])
        return arena.line_up(battle, sheets, teams)

    def fighter(self, id: str, name: str, team: str, sheet: Sheet) -> ApFighter:
        assert sheet.at is not None
        return ApFighter(id=id, name=name, team=team, hp=sheet.hp, max_hp=sheet.hp, sheet=sheet, at=sheet.at)

    def on_entry(self, play: Play[ApBattle], fighter: str) -> None:
        house, sheet = play.battle.house, play.battle.fighters[fighter].sheet
        pool = formulas.pool(sheet, house)
        play.emit(PoolFilled(fighter, pool))
        costs = [house.attack_cost] * bool(sheet.attacks) + [house.technique_cost] * bool(sheet.techniques)
        if pool < (cheapest := min(costs, default=house.attack_cost)):
            play.emit(PoolTooSmall(fighter, pool, cheapest))

    def first_queue(self, battle: ApBattle) -> tuple[str, ...]:
        return tuple(sorted(battle.queue, key=lambda id: -battle.fighters[id].sheet.speed))

    # Playing

    def decide(self, play: Play[ApBattle], command: Command) -> None:
        moves.decide(play, command)

    def asked(self, battle: ApBattle) -> tuple[Phase, tuple[str, ...]]:
        assert battle.pending
        return "defender", (battle.pending.target,)

    def withdraw(self, play: Play[ApBattle], fighter: str) -> None:
        if play.battle.pending and play.battle.pending.target == fighter:
            play.emit(MoveDropped())

    def on_return(self, play: Play[ApBattle], fighter: str) -> None:
        arena.check_free(play.battle.house, arena.occupants(play.battle), play.battle.fighters[fighter].at)

    def close_turn(self, play: Play[ApBattle], fighter: str) -> None:
        owner = play.battle.fighters[fighter]
        if not owner.out and owner.ap != owner.pool:
            play.emit(PoolFilled(fighter, owner.pool))

    def adjust(self, play: Play[ApBattle], command: ApAdjust) -> None:
        fighter = play.battle.fighters[command.fighter]
        if command.ap is not None and command.ap != fighter.ap:
            gm.check_bounds(fighter, GLOSSARY["ap"], command.ap, fighter.pool)
            play.emit(ApSet(fighter.id, command.ap, fighter.ap))
        if command.at is not None and command.at != fighter.at:
            arena.check_free(play.battle.house, arena.occupants(play.battle), command.at)
            play.emit(Placed(fighter.id, command.at))
        for marks, on in ((command.remove, False), (command.add, True)):
            for mark in marks:
                if (mark in play.battle.fighters[fighter.id].marks) != on:
                    play.emit(MarkSet(fighter.id, mark, on))
        if len(play.battle.fighters[fighter.id].marks) > MAX_MARKS:
            raise shared.TOO_MANY_MARKS(name=fighter.name, most=MAX_MARKS)

    # Advising

    def default_move(self, battle: ApBattle, fighter: str) -> Move:
        return Take(by=fighter) if battle.pending else EndTurn(by=fighter)

    def candidates(self, battle: ApBattle, fighter: str) -> Iterable[Candidate]:
        return advice.candidates(battle, battle.fighters[fighter])

    def describe(self, battle: ApBattle, command: Move) -> Candidate:
        return advice.describe(battle, command)

    def assumed_reply(self, battle: ApBattle, fighter: str) -> Move:
        return advice.assumed_reply(battle, battle.fighters[fighter])

    def odds_basis(self, battle: ApBattle, move: Candidate) -> OddsBasis | None:
        return advice.odds_basis(battle, move)

    def usual_orders(self, battle: ApBattle, fighter: str) -> Iterable[tuple[Move, Phrase]]:
        return [(move, advice.describe(battle, move).label) for move in advice.replies(battle, fighter)]

    def threat(self, battle: ApBattle) -> str:
        assert battle.pending
        return battle.pending.kind

    def judge(self, battle: ApBattle, fighter: str) -> Callable[[Offer], float]:
        return tactics.Judge(battle, battle.fighters[fighter])

    # Showing

    def view_fighter(self, battle: ApBattle, fighter: str) -> ShownFighter:
        shown = battle.fighters[fighter]
        return {"ap": shown.ap, "max_ap": shown.pool, "at": shown.at, "conditions": list(shown.marks)}

    def view(self, battle: ApBattle) -> Shown:
        house, blow = battle.house, battle.pending
        pending: ShownBlow | None = blow and {
            "by": blow.attacker,
            "kind": blow.kind,
            "targets": [blow.target],
            "name": blow.name,
            "damage": blow.damage,
        }
        return {
            "arena": {"width": house.width, "height": house.height, "walls": house.walls},
            "pending": pending,
        }

    def narrate(self, battle: ApBattle, event: Event) -> Line | None:
        return narration.narrate(battle, event)

    def rules_of_roll(self, battle: ApBattle, roll: RollMade) -> tuple[Rule, ...]:
        return narration.rules_of_roll(battle.house, roll)

    # Counting

    def tally(self, events: Iterable[Event]) -> Iterable[tuple[str, str]]:
        return tally(events)

    def dealer(self, damage: DamageDealt) -> str:
        return damage.by
