"""The moves to offer, and the replies to expect."""

from collections.abc import Iterator
from typing import get_args

from ...base.phrase import Phrase
from ...model.commands import EndTurn, Move, Take
from ...model.offer import Candidate
from ...model.rule_set.advising import Candidates
from ...model.targets import allies_of, opponents_of
from .commands import Action, Attack, Decline, Heal, Join, RaiseField, Rescue, Save, Shield
from .glossary import GLOSSARY
from .moves import can_help, cost_of
from .state import HOSTILE, AttackKind, D6Battle, D6Fighter

COMBO = Phrase("{move}, then go on", "{move}, затем продолжить")
RESCUER = Phrase("Whom to call", "Кого позвать")
HARM_FROM = Phrase("harm from {name}", "вред: {name}")


class D6Candidates(Candidates[D6Battle]):
    def candidates(self, battle: D6Battle, by: str) -> Iterator[Candidate]:
        pending, fighter = battle.pending, battle.fighters[by]
        moves: list[Move] = []
        if not pending:
            moves += [*_attacks(battle, fighter), *_guards(battle, fighter), *_actions(battle, fighter)]
            moves.append(EndTurn(by=by))
        elif pending.awaits_reply(by):
            moves += [Save(by=by), *_guards(battle, fighter)]
            if pending.kind == "external":
                moves += [Rescue((ally.id,), by=by) for ally in allies_of(battle.fighters, fighter)]
            moves += [*_harmless(battle, fighter), Take(by=by)]
        if pending and pending.invitation_for(by):
            moves += [Join(by=by), Decline(by=by)]
        return (self.describe(battle, move) for move in moves)

    def describe(self, battle: D6Battle, move: Move) -> Candidate:
        plain = Candidate(move, GLOSSARY[move.type], cost_of(battle, move), move.by)
        match move:
            case Attack():
                return plain.but(
                    label=GLOSSARY["joint" if move.allies else move.kind],
                    subject=move.targets[0],
                    choices=_attack_choices(battle, move),
                    hint=GLOSSARY.get(f"hint.{move.kind}"),
                )
            case Action():
                return plain.but(
                    label=COMBO(move=GLOSSARY[move.aim]) if move.combo else GLOSSARY[move.aim],
                    subject=move.target if move.aim in HOSTILE else move.by,
                    hint=GLOSSARY.get(f"hint.{move.aim}"),
                )
            case Heal(against=str(causer)):
                return plain.but(detail=HARM_FROM(name=battle.name(causer)))
            case Rescue():
                return plain.but(target=move.allies[0], target_label=RESCUER)
            case RaiseField():
                label = GLOSSARY["common_field" if move.allies else "field"]
                return plain.but(label=label, choices=_field_choices(battle, move, plain.cost))
            case Join() | Decline():
                call = battle.move.invitation_for(move.by)
                assert call
                attacking = battle.move.plans[call.leader].move == "attack"
                return plain.but(subject=battle.move.targets[0] if attacking else call.leader, rank=-1)
            case EndTurn():
                return plain.but(subject=None)
            case _:
                return plain

    def default_move(self, battle: D6Battle, by: str) -> Move:
        if not battle.pending:
            return EndTurn(by=by)
        if not battle.pending.awaits_reply(by):
            return Decline(by=by)
        return Take(by=by) if battle.fighters[by].is_helpless() else Save(by=by)

    def usual_orders(self, battle: D6Battle, by: str) -> list[tuple[Move, Phrase]]:
        plain = [kind(by=by) for kind in (Save, Shield, RaiseField, Heal, Take, Join, Decline)]
        return [
            *((move, GLOSSARY[move.type]) for move in plain),
            (Action("escape", by=by), GLOSSARY["escape"]),
        ]

    def assumed_reply(self, battle: D6Battle, by: str) -> Move:
        """Allies are expected to help, and targets to roll a plain save."""
        join = Join(by=by)
        if battle.move.invitation_for(by) and can_help(battle.fighters[by], cost_of(battle, join)):
            return join
        return self.default_move(battle, by)

    def threat(self, battle: D6Battle) -> str:
        return battle.move.kind


def _helpers(battle: D6Battle, fighter: D6Fighter, cost: int) -> tuple[str, ...]:
    return tuple(ally.id for ally in allies_of(battle.fighters, fighter) if can_help(ally, cost))


def _attacks(battle: D6Battle, fighter: D6Fighter) -> Iterator[Move]:
    foes = [foe.id for foe in opponents_of(battle.fighters, fighter)]
    for kind in get_args(AttackKind):
        yield from (Attack(kind, (foe,), by=fighter.id) for foe in foes)
    if helpers := _helpers(battle, fighter, 0):
        yield from (
            Attack("direct", (foe,), helpers[:1], by=fighter.id) for foe in foes if battle.field_over(foe)
        )


def _guards(battle: D6Battle, fighter: D6Fighter) -> Iterator[Move]:
    yield from (Shield(by=fighter.id), RaiseField(by=fighter.id))
    if helpers := _helpers(battle, fighter, battle.house.guard_cost):
        yield RaiseField(helpers, by=fighter.id)
    patients = [one for one in (fighter, *allies_of(battle.fighters, fighter)) if one.harmed_by()]
    yield from (Heal(one.id, causer, by=fighter.id) for one in patients for causer in one.harmed_by())
    if not patients:
        yield Heal(fighter.id, by=fighter.id)


def _harmless(battle: D6Battle, fighter: D6Fighter) -> Iterator[Action]:
    yield Action("stunt", by=fighter.id)
    if "bound" in fighter.conditions:
        yield Action("escape", by=fighter.id)
    sleepers = [ally for ally in allies_of(battle.fighters, fighter) if ally.is_sleeping()]
    yield from (Action("wake", ally.id, by=fighter.id) for ally in sleepers)


def _actions(battle: D6Battle, fighter: D6Fighter) -> Iterator[Move]:
    foes = opponents_of(battle.fighters, fighter)
    hostile = [Action(aim, foe.id, by=fighter.id) for aim in HOSTILE for foe in foes]
    for action in (*hostile, *_harmless(battle, fighter)):
        yield action
        if action.aim != "strike" and battle.combo_turn != battle.turn:
            yield action.but(combo=True)


def _attack_choices(battle: D6Battle, move: Attack) -> dict[str, tuple[str, ...]]:
    fighter = battle.fighters[move.by]
    if move.kind == "direct":
        return {"with": _helpers(battle, fighter, 0)} if move.allies else {}
    once = move.kind == "sleep" and battle.house.sleep_once
    foes = tuple(foe.id for foe in opponents_of(battle.fighters, fighter) if not (once and foe.has_slept))
    return {"targets": foes} if len(foes) > 1 else {}


def _field_choices(battle: D6Battle, move: RaiseField, cost: int) -> dict[str, tuple[str, ...]]:
    fighter = battle.fighters[move.by]
    choices = {
        "with": _helpers(battle, fighter, cost) if move.allies else (),
        "covers": tuple(ally.id for ally in allies_of(battle.fighters, fighter)),
    }
    return {key: ids for key, ids in choices.items() if ids}
