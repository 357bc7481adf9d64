"""The exchange that an offer leads to."""

from ...model.commands import Move
from ...model.offer import Candidate
from ...model.rule_set.advising import Chances
from .commands import Attack, Technique
from .exchange import ApExchange, exchange_of
from .moves import reply_of, skill_of
from .state import ApBattle


class ApChances(Chances[ApBattle]):
    def foresee(self, battle: ApBattle, move: Candidate) -> tuple[ApExchange, tuple[Move, ...]]:
        assert move.subject
        command, target = move.command, battle.fighters[move.subject]
        if isinstance(command, Attack | Technique):
            attacker, assumed = battle.fighters[command.by], (battle.rules.assumed_reply(battle, target.id),)
            damage, reply = skill_of(attacker, command).damage, assumed[0]
        else:
            attacker, assumed = battle.fighters[battle.blow.attacker], ()
            damage, reply = battle.blow.damage, command
        return exchange_of(battle, attacker, target, damage, reply_of(battle.house, reply)), assumed
