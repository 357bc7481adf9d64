"""What a move's odds rest on."""

from collections.abc import Hashable

from ..rules import Candidate, OddsBasis
from .commands import Attack, Decline, Heal, Join, RaiseField, Rescue
from .moves import can_help
from .state import PENALTIES, D6Battle, D6Fighter, Pending


def isolate(battle: D6Battle, move: Candidate) -> D6Battle:
    """Drop the targets whose replies and dice cannot reach the subject."""
    pending, command = battle.pending, move.command
    if not pending or len(pending.targets) < 2 or move.subject not in pending.targets:
        return battle
    linked = {move.subject, *(command.allies if isinstance(command, Rescue) else ())}
    if (own := pending.plans.get(move.subject)) and own.move == "rescue":
        linked.update(own.allies)
    rolling = set(linked)  # A rescuer who is a target too may be knocked down before the rescue.
    if isinstance(command, Heal):
        linked.add(command.target or command.by)
    linked.update(command.allies if isinstance(command, RaiseField) else ())
    kept = rolling | {
        leader
        for leader, plan in pending.plans.items()
        if not linked.isdisjoint((leader, plan.target, *plan.allies, *plan.covers))
    }
    return battle.but(pending=pending.without_targets(set(pending.targets) - kept))


def odds_basis(battle: D6Battle, move: Candidate) -> OddsBasis | None:
    """Only for plain positions. Where others' plans cross, the odds are worked out afresh."""
    assert move.subject
    command, pending = move.command, isolate(battle, move).pending
    if isinstance(command, Attack) and len(command.targets) > 1:
        return None
    if pending and not _is_plain(pending, move):
        return None
    # Of those who merely help to build a field, only the dice count.
    builders = _builders(pending, move)
    mover = move.subject if isinstance(command, Join | Decline) else command.by
    cast = [mover, move.subject, *(command.allies if isinstance(command, Attack | Rescue) else ())]
    cast += [pending.by, *pending.targets] if pending else []
    facts = (
        (command.type, getattr(command, "kind", None), getattr(command, "aim", None), battle.house),
        pending and _progress(battle, pending, move.subject),
        tuple(_stance(battle, battle.fighters[id]) for id in cast),
        tuple(can_help(battle.fighters[id], battle.house.guard_cost) for id in builders),
        isinstance(command, Heal) and _ailment(battle, command),
        _cover(battle, move.subject),
    )
    return OddsBasis(facts, (*cast, *builders))


def _is_plain(pending: Pending, move: Candidate) -> bool:
    """Whether at most one more target is involved, and no plan names anyone but the subject's builders."""
    if isinstance(move.command, Join | Decline):
        own = pending.plans.get(move.subject or "")
        return own is not None and own.move == "field" and len(pending.targets) < 2
    replies = [plan for leader, plan in pending.plans.items() if leader != pending.by]
    if pending.invitations or any(plan.allies or plan.covers or plan.target for plan in replies):
        return False
    return len(pending.targets) <= (1 if isinstance(move.command, RaiseField) else 2)


def _builders(pending: Pending | None, move: Candidate) -> list[str]:
    """Those who have yet to say whether they help with the subject's field."""
    if isinstance(move.command, RaiseField):
        return list(move.command.allies)
    return [call.ally for call in pending.invitations if call.ally != move.command.by] if pending else []


def _progress(battle: D6Battle, pending: Pending, subject: str) -> Hashable:
    plans = [pending.plans.get(id) for id in (pending.by, *pending.targets)]
    return (
        (pending.kind, pending.rolls, pending.piercing),
        tuple(plan and (plan.move, len(plan.allies)) for plan in plans),
        tuple((id == subject, _cover(battle, id)) for id in pending.targets),
        len({battle.field_over(id) for id in pending.targets}),
    )


def _cover(battle: D6Battle, id: str) -> Hashable:
    return battle.fighters[id].shield, (field := battle.field_over(id)) and field.strength


def _ailment(battle: D6Battle, heal: Heal) -> Hashable:
    patient = battle.fighters[heal.target or heal.by]
    causer = heal.against or patient.harmed_by()[0]
    tally = wound.hp if (wound := patient.wounds.get(causer)) else 0
    curable = frozenset(
        name for name in PENALTIES if name in patient.conditions and patient.conditions[name].causer == causer
    )
    return (
        patient.id == heal.by,
        tally,
        min(tally, patient.max_hp - patient.hp),
        curable,
        patient.max_energy > 0,
    )


def _stance(battle: D6Battle, fighter: D6Fighter) -> Hashable:
    spare_energy = min(fighter.energy, battle.house.guard_cost + 2)  # For a guard, a tie, and one left.
    return frozenset(fighter.conditions) - {"injured"}, spare_energy, fighter.hp > 0, fighter.bonuses
