"""Who may declare what, and what declaring costs."""

from collections.abc import Sequence

from ...model import refusals as shared
from ...model.battle import Phase
from ...model.commands import Command, EndTurn, Take
from ...model.events import MoveDropped
from ...model.play import Play
from ...model.rule_set.playing import Moves
from ...model.targets import check_distinct, known, opponent, teammate
from . import edits, exchange, guards, refusals, tables, wounds
from .commands import Action, Attack, Decline, Heal, IgnoreBarriers, Join, RaiseField, Rescue, Save, Shield
from .events import (
    ActionSettled,
    ActionTried,
    AllyDeclined,
    AllyJoined,
    AttackLaunched,
    GuardDeclared,
    MoveDeclared,
    ReplyDeclared,
    TargetDropped,
)
from .state import HOSTILE, SLEEP, D6Battle, D6Fighter, Plan


class D6Moves(Moves[D6Battle]):
    def decide(self, play: Play[D6Battle], command: Command) -> None:
        if isinstance(command, IgnoreBarriers):
            edits.ignore_barriers(play)
            return
        fighter, move = play.battle.fighters[command.by], play.battle.pending
        if isinstance(command, (Join, Decline)):
            _answer(play, fighter, command)
        elif not move:
            _lead(play, fighter, command)
        elif move.awaits_reply(fighter.id):
            _reply(play, fighter, command)
        else:
            raise refusals.MUST_ANSWER(name=fighter.name)
        if play.battle.pending:
            exchange.advance(play)

    def asked(self, battle: D6Battle) -> tuple[Phase, tuple[str, ...]]:
        move = battle.move
        if not move.invitations:
            return "defender", tuple(move.unanswered())
        waiting = dict.fromkeys([*move.unanswered(), *(invitation.ally for invitation in move.invitations)])
        return "attacker" if move.is_gathering() else "defender", tuple(waiting)

    def withdraw(self, play: Play[D6Battle], fighter: str) -> None:
        """A target who leaves is dropped from the move, and an ally who leaves has declined."""
        move = play.battle.move
        if move.targets == (fighter,):
            play.emit(MoveDropped())
            play.turn_over = not move.combo
            return
        if fighter in move.targets:
            play.emit(TargetDropped(fighter))
        for leader, plan in play.battle.move.plans.items():
            if fighter in plan.allies:
                if leader == move.by and move.rolls:  # Their A has fallen already, and leaves with them.
                    kept = zip((leader, *plan.allies), move.rolls, strict=True)
                    play.emit(AttackLaunched(tuple(roll for by, roll in kept if by != fighter)))
                play.emit(AllyDeclined(fighter, leader))
        exchange.advance(play)


def cost_of(battle: D6Battle, command: Command) -> int:
    if isinstance(command, Join) and battle.pending and (call := battle.pending.invitation_for(command.by)):
        return battle.house.guard_cost if battle.pending.plans[call.leader].move == "field" else 0
    return battle.house.guard_cost if isinstance(command, Shield | RaiseField | Heal) else 0


def can_help(fighter: D6Fighter, cost: int) -> bool:
    return not fighter.is_helpless() and not fighter.is_sleeping() and fighter.energy >= cost


# The attacker


def _lead(play: Play[D6Battle], fighter: D6Fighter, command: Command) -> None:
    opened = play.battle.combo_turn == play.battle.turn
    match command:
        case Attack():
            _attack(play, fighter, command)
        case Action():
            if command.combo and (opened or command.aim == "strike"):
                raise refusals.COMBO_STRIKE() if command.aim == "strike" else refusals.ONE_ACTION()
            _lead_action(play, fighter, command)
        case RaiseField():
            plan = _guard(play.battle, fighter, command)
            play.emit(MoveDeclared(fighter.id, "field", allies=plan.allies, covers=plan.covers))
            _commit_to(play, command, plan)
        case Shield() | Heal():
            plan = _guard(play.battle, fighter, command)
            play.emit(GuardDeclared(fighter.id, plan))
            _commit_to(play, command, plan)
            guards.carry_out(play, fighter.id, plan)
            play.turn_over = True
        case EndTurn():
            wounds.change_energy(play, fighter.id, 0 if opened else tables.REST_ENERGY, "rest")
            play.turn_over = True
        case _:
            raise shared.NOTHING_TO_ANSWER(name=fighter.name)


def _attack(play: Play[D6Battle], fighter: D6Fighter, command: Attack) -> None:
    battle = play.battle
    targets = [opponent(battle.fighters, fighter, id) for id in command.targets or [None]]
    check_distinct(targets)
    if command.kind == "direct" and len(targets) > 1:
        raise refusals.ONE_TARGET()
    for target in targets:
        if command.kind == "sleep" and battle.house.sleep_once and target.has_slept:
            raise refusals.HAS_SLEPT(name=target.name)
    if command.allies:
        if command.kind != "direct":
            raise refusals.JOINT_DIRECT()
        if not battle.field_over(targets[0].id):
            raise refusals.JOINT_FIELD(name=targets[0].name)
        _check_allies(battle, fighter, command.allies, cost=0)
    _declare(play, MoveDeclared(fighter.id, command.kind, command.targets, command.allies))


def _lead_action(play: Play[D6Battle], fighter: D6Fighter, command: Action) -> None:
    if command.aim in HOSTILE:
        target = opponent(play.battle.fighters, fighter, command.target)
        _declare(play, MoveDeclared(fighter.id, command.aim, (target.id,), combo=command.combo))
    else:
        _harmless_action(play, fighter, command)
        play.turn_over = not command.combo


def _declare(play: Play[D6Battle], declared: MoveDeclared) -> None:
    play.emit(declared)
    for target in declared.targets:
        wounds.lift(play, target, "dozing")


# The defender


def _reply(play: Play[D6Battle], fighter: D6Fighter, command: Command) -> None:
    battle = play.battle
    if isinstance(command, (Attack, EndTurn)):
        raise shared.MUST_REPLY(name=fighter.name)
    if fighter.is_helpless() and not isinstance(command, Take | Rescue):
        raise refusals.HELPLESS(name=fighter.name)
    match command:
        case Save() | Take():
            play.emit(ReplyDeclared(fighter.id, Plan(command.type)))
            return
        case Action():
            if command.aim in HOSTILE:
                raise refusals.HOSTILE_REPLY()
            if fighter.id in battle.move.acted:
                raise refusals.ONE_ACTION()
            _harmless_action(play, fighter, command.but(combo=False))
            return
        case Shield() | RaiseField() | Heal():
            plan = _guard(battle, fighter, command)
        case _:
            assert isinstance(command, Rescue)
            plan = _rescue(battle, fighter, command)
    play.emit(ReplyDeclared(fighter.id, plan))
    _commit_to(play, command, plan)


def _rescue(battle: D6Battle, fighter: D6Fighter, command: Rescue) -> Plan:
    if battle.move.kind != "external":
        raise refusals.RESCUE_EXTERNAL()
    if fighter.id in battle.move.rescue_asked:
        raise refusals.RESCUE_ONCE(name=fighter.name)
    if len(command.allies) != 1:
        raise refusals.ONE_RESCUER()
    _check_allies(battle, fighter, command.allies, cost=0)
    return Plan("rescue", command.allies)


# An ally


def _answer(play: Play[D6Battle], fighter: D6Fighter, command: Join | Decline) -> None:
    battle = play.battle
    if not battle.pending or not (call := battle.pending.invitation_for(fighter.id)):
        raise refusals.NOT_INVITED(name=fighter.name)
    if isinstance(command, Decline):
        play.emit(AllyDeclined(fighter.id, call.leader))
        return
    cost = cost_of(battle, command)
    _check_helper(fighter, cost)
    play.emit(AllyJoined(fighter.id, call.leader))
    wounds.change_energy(play, fighter.id, -cost, "guard")


def _check_allies(battle: D6Battle, leader: D6Fighter, ids: Sequence[str], cost: int) -> None:
    allies = [teammate(battle.fighters, leader, id) for id in ids]
    check_distinct(allies)
    for ally in allies:
        if ally.id == leader.id:
            raise refusals.OWN_ALLY(name=ally.name)
        _check_helper(ally, cost)


def _check_helper(ally: D6Fighter, cost: int) -> None:
    if "dozing" in ally.conditions:
        raise refusals.DOZING(name=ally.name)
    _check_able(ally, cost)


# Either side


def _check_able(fighter: D6Fighter, cost: int) -> None:
    if fighter.is_helpless():
        raise refusals.HELPLESS(name=fighter.name)
    if fighter.energy < cost:
        raise refusals.TOO_DEAR(cost=cost, name=fighter.name, energy=fighter.energy)


def _guard(battle: D6Battle, fighter: D6Fighter, command: Shield | RaiseField | Heal) -> Plan:
    cost = cost_of(battle, command)
    _check_able(fighter, cost)
    if isinstance(command, RaiseField):
        _check_allies(battle, fighter, command.allies, cost)
        covers = tuple(teammate(battle.fighters, fighter, id).id for id in command.covers)
        return Plan("field", command.allies, covers)
    if isinstance(command, Heal):
        patient = teammate(battle.fighters, fighter, command.target or fighter.id)
        return Plan("heal", target=patient.id, against=_causer(battle, patient, command.against))
    return Plan("shield")


def _causer(battle: D6Battle, patient: D6Fighter, named: str | None) -> str:
    causers = patient.harmed_by()
    if not causers:
        raise refusals.NOTHING_TO_HEAL(name=patient.name)
    if named is not None and named not in causers:
        raise refusals.NOT_THEIR_HARM(name=patient.name, against=known(battle.fighters, named).name)
    return named or causers[0]


def _commit_to(play: Play[D6Battle], command: Command, plan: Plan) -> None:
    wounds.change_energy(play, command.by, -cost_of(play.battle, command), "guard")
    if plan.target:
        wounds.lift(play, plan.target, "dozing")


def _harmless_action(play: Play[D6Battle], fighter: D6Fighter, command: Action) -> None:
    target = _object_of(play.battle, fighter, command)
    play.emit(ActionTried(fighter.id, command.aim, command.target, command.combo))
    if command.aim == "wake":
        wounds.lift(play, target, "dozing")
    succeeded = wounds.roll(play, fighter.id, "action", tables.ACTION_SUCCEEDS).succeeded
    play.emit(ActionSettled(fighter.id, command.aim, succeeded))
    if succeeded:
        for condition in {"escape": ("bound",), "wake": SLEEP}.get(command.aim, ()):
            wounds.lift(play, target, condition)


def _object_of(battle: D6Battle, fighter: D6Fighter, command: Action) -> str:
    if command.aim == "wake":
        sleeper = teammate(battle.fighters, fighter, command.target)
        if not sleeper.is_sleeping():
            raise refusals.NOT_SLEEPING(name=sleeper.name)
        return sleeper.id
    if command.target not in (None, fighter.id):
        raise refusals.NO_TARGET()
    if command.aim == "escape" and "bound" not in fighter.conditions:
        raise refusals.NOT_BOUND(name=fighter.name)
    return fighter.id
