"""Who may make which move, what it costs and what it does."""

from ...base.phrase import joined
from ...engine.turns import defeat
from ...mechanics.arena import distance
from ...mechanics.blows import BlowMoves
from ...model import refusals as shared
from ...model.commands import Command, EndTurn, Take
from ...model.play import Play
from ...model.targets import opponent, standing
from . import refusals
from .commands import Attack, Block, Dodge, Technique, Walk
from .events import ApSpent, BlowDodged, BlowStruck, DamageDealt, Moved, ReplyChosen, TechniqueUsed
from .exchange import exchange_of
from .glossary import COSTLY
from .house import House
from .state import ApBattle, ApBlow, ApFighter, Reply, Skill


class ApMoves(BlowMoves[ApBattle]):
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
            case Dodge() | Block() | Take(), ApBlow():
                _reply(play, fighter, command, blow)
                self.after_reply(play)
            case _:
                raise shared.MUST_REPLY(name=fighter.name)

    def settle_target(self, play: Play[ApBattle], blow: ApBlow, id: str) -> None:
        attacker, target = play.battle.fighters[blow.attacker], play.battle.fighters[id]
        facts = exchange_of(play.battle, attacker, target, blow.damage, blow.replies[id])
        result = facts.resolve(
            lambda check: play.roll_check(id if check is facts.dodge else attacker.id, check)
        )
        if result.outcome == "dodged":
            play.emit(BlowDodged(id))
            return
        critical, hp = result.outcome == "critical", max(target.hp - result.damage, 0)
        multiplier = facts.critical_multiplier if critical else 1
        figures = blow.damage, critical, multiplier, facts.defence, facts.block
        play.emit(DamageDealt(id, result.damage, hp, attacker.id, *figures))
        if hp == 0:
            defeat(play, id, "knockout")


def cost_of(battle: ApBattle, command: Command) -> int:
    house = battle.house
    match command:
        case Walk():
            start = battle.fighters[command.by].at
            return house.arena.steps_between(start, command.to, battle.occupants()) * house.move_cost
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


def reply_of(house: House, command: Command) -> Reply:
    return Reply(command.type, block_percent(house, command.ap) if isinstance(command, Block) else 0)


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
    if (away := distance(fighter.at, target.at)) > skill.range:
        raise refusals.OUT_OF_RANGE(skill=skill.name, range=skill.range, name=target.name, distance=away)


def _reply(play: Play[ApBattle], defender: ApFighter, command: Command, blow: ApBlow) -> None:
    if isinstance(command, Block) and blow.kind == "technique":
        raise refusals.UNBLOCKABLE()
    reply = reply_of(play.battle.house, command)
    _pay(play, defender, command)
    play.emit(ReplyChosen(defender.id, reply.kind, reply.block))
