"""Who may make which move, what it costs and what it does."""

from ...base.phrase import joined
from ...engine.turns import defeat
from ...model import refusals as shared
from ...model.battle import Phase
from ...model.commands import Command, EndTurn, Take
from ...model.events import Modifier
from ...model.play import Play
from ...model.rule_set.playing import Moves
from ...model.targets import opponent, standing
from . import arena, formulas, refusals
from .commands import Attack, Block, Dodge, Technique, Walk
from .events import ApSpent, BlowDodged, BlowStruck, DamageDealt, Moved, ReplyChosen, TechniqueUsed
from .glossary import COSTLY
from .house import House
from .state import ApBattle, ApFighter, Blow, Skill


class ApMoves(Moves[ApBattle]):
    def decide(self, play: Play[ApBattle], command: Command) -> None:
        fighter, blow = play.battle.fighters[command.by], play.battle.pending
        match command, blow:
            case Walk(), None:
                _walk(play, fighter, command)
            case Attack(), None:
                _attack(play, fighter, command)
            case Technique(), None:
                _technique(play, fighter, command)
            case EndTurn(), None:
                play.turn_over = True
            case _, None:
                raise shared.NOTHING_TO_ANSWER(name=fighter.name)
            case Dodge() | Block() | Take(), Blow():
                _reply(play, fighter, command, blow)
            case _:
                raise shared.MUST_REPLY(name=fighter.name)

    def asked(self, battle: ApBattle) -> tuple[Phase, tuple[str, ...]]:
        assert battle.pending
        return "defender", (battle.pending.target,)


def cost_of(battle: ApBattle, command: Command) -> int:
    house = battle.house
    match command:
        case Walk():
            return arena.steps_between(battle, battle.fighters[command.by].at, command.to) * house.move_cost
        case Attack():
            return house.attack_cost
        case Technique():
            return house.technique_cost
        case Dodge():
            return house.dodge_cost
        case Block():
            return command.ap
        case _:
            return 0


def skill_of(fighter: ApFighter, command: Attack | Technique) -> Skill:
    skills = fighter.sheet.attacks if isinstance(command, Attack) else fighter.sheet.techniques
    for skill in skills:
        if command.name in (None, skill.name):
            return skill
    if command.name is None:
        raise refusals.NO_ATTACKS(name=fighter.name)
    known = joined(skill.name for skill in skills) if skills else "—"
    raise refusals.NO_SUCH_SKILL(name=fighter.name, skill=command.name, known=known)


def block_percent(house: House, ap: int) -> int:
    for rate in house.blocks:
        if rate.ap == ap:
            return rate.percent
    raise refusals.NO_SUCH_BLOCK(ap=ap, known=joined(rate.ap for rate in house.blocks))


def _pay(play: Play[ApBattle], fighter: ApFighter, command: Command) -> int:
    cost = cost_of(play.battle, command)
    if cost > fighter.ap:
        raise refusals.TOO_DEAR(move=COSTLY[command.type], cost=cost, name=fighter.name, ap=fighter.ap)
    if cost:
        play.emit(ApSpent(fighter.id, cost, fighter.ap - cost))
    return cost


def _walk(play: Play[ApBattle], fighter: ApFighter, command: Walk) -> None:
    cost = _pay(play, fighter, command)
    play.emit(Moved(fighter.id, command.to, cost // play.battle.house.move_cost))


def _attack(play: Play[ApBattle], fighter: ApFighter, command: Attack) -> None:
    skill = skill_of(fighter, command)
    _check_range(fighter, skill, opponent(play.battle.fighters, fighter, command.target))
    _pay(play, fighter, command)
    play.emit(BlowStruck(fighter.id, command.target, "attack", skill.name, skill.damage))


def _technique(play: Play[ApBattle], fighter: ApFighter, command: Technique) -> None:
    skill, fighters = skill_of(fighter, command), play.battle.fighters
    if skill.damage:
        target = opponent(fighters, fighter, command.target)
        used = BlowStruck(fighter.id, target.id, "technique", skill.name, skill.damage)
    else:
        target = standing(fighters, command.target or fighter.id)
        used = TechniqueUsed(fighter.id, skill.name, command.target)
    _check_range(fighter, skill, target)
    _pay(play, fighter, command)
    play.emit(used)


def _check_range(fighter: ApFighter, skill: Skill, target: ApFighter) -> None:
    if (distance := arena.distance(fighter.at, target.at)) > skill.range:
        raise refusals.OUT_OF_RANGE(skill=skill.name, range=skill.range, name=target.name, distance=distance)


def _reply(play: Play[ApBattle], defender: ApFighter, command: Dodge | Block | Take, blow: Blow) -> None:
    house, attacker = play.battle.house, play.battle.fighters[blow.attacker]
    block, dodged = 0, False
    if isinstance(command, Block):
        if blow.kind == "technique":
            raise refusals.UNBLOCKABLE()
        block = block_percent(house, command.ap)
    _pay(play, defender, command)
    play.emit(ReplyChosen(defender.id, command.type, block))
    if isinstance(command, Dodge):
        needed = formulas.dodge_target(attacker.sheet, defender.sheet, house) + 1
        dodged = play.passes(defender.id, "dodge", 2, needed=needed)
    luck = formulas.luck_bonus(attacker.sheet, defender.sheet, house)
    lucky = [Modifier("luck", luck)] if luck else []
    critical = play.passes(attacker.id, "critical", 3, needed=house.critical_at, modifiers=lucky)
    if dodged:
        play.emit(BlowDodged(defender.id))
    else:
        _wound(play, defender, blow, critical=critical, block=block)


def _wound(play: Play[ApBattle], target: ApFighter, blow: Blow, *, critical: bool, block: int) -> None:
    multiplier = play.battle.house.critical_multiplier if critical else 1
    defence = target.sheet.defence
    amount = formulas.round_half_up(formulas.exact_damage(blow.damage, multiplier, defence, block))
    hp = max(target.hp - amount, 0)
    play.emit(
        DamageDealt(target.id, amount, hp, blow.attacker, blow.damage, critical, multiplier, defence, block)
    )
    if hp == 0:
        defeat(play, target.id, "knockout")
