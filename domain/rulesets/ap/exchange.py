"""What a blow does to one target: the dodge, the critical and the damage."""

from collections.abc import Callable

from ...model.events import Modifier
from ...model.exchange import Check, Exchange, Result
from ...model.play import check_for
from . import formulas
from .state import ApBattle, ApFighter, Reply


class ApExchange(Exchange):
    dodge: Check | None
    critical: Check
    damage: int
    critical_multiplier: int | float
    defence: int
    block: int

    def resolve(self, succeeds: Callable[[Check], bool]) -> Result:
        is_dodged = self.dodge is not None and succeeds(self.dodge)
        is_critical = succeeds(self.critical)  # The book rolls it after every blow.
        if is_dodged:
            return Result("dodged")
        multiplier = self.critical_multiplier if is_critical else 1
        damage = formulas.exact_damage(self.damage, multiplier, self.defence, self.block)
        return Result("critical" if is_critical else "hit", formulas.round_half_up(damage))


def exchange_of(
    battle: ApBattle, attacker: ApFighter, target: ApFighter, damage: int, reply: Reply
) -> ApExchange:
    house, dodge = battle.house, None
    if reply.kind == "dodge":
        needed = formulas.dodge_difficulty(attacker.sheet, target.sheet, house) + 1
        dodge = check_for(battle, target.id, "dodge", 2, needed)
    luck = formulas.luck_bonus(attacker.sheet, target.sheet, house)
    lucky = [Modifier("luck", luck)] if luck else []
    critical = check_for(battle, attacker.id, "critical", 3, house.critical_at, lucky)
    return ApExchange(dodge, critical, damage, house.critical_multiplier, target.sheet.defence, reply.block)
