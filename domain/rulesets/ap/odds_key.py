"""What a move's odds rest on."""

from ...model.offer import Candidate, OddsBasis
from ...model.rule_set.advising import OddsKey
from . import formulas
from .commands import Attack, Technique
from .moves import skill_of
from .state import ApBattle


class ApOddsKey(OddsKey[ApBattle]):
    def odds_basis(self, battle: ApBattle, move: Candidate) -> OddsBasis:
        assert move.subject
        command, house, defender = move.command, battle.house, battle.fighters[move.subject]
        if blow := battle.pending:
            attacker, damage, reply = battle.fighters[blow.attacker], blow.damage, command
        else:
            assert isinstance(command, Attack | Technique)
            attacker, reply = battle.fighters[command.by], battle.rules.assumed_reply(battle, defender.id)
            damage = skill_of(attacker, command).damage
        facts = (
            (blow is None, damage, defender.sheet.defence, reply.but(by="", text=None), house.but(walls=())),
            (formulas.dodge_target(attacker.sheet, defender.sheet, house), defender.bonuses),
            (formulas.luck_bonus(attacker.sheet, defender.sheet, house), attacker.bonuses),
        )
        return OddsBasis(facts, (defender.id,))
