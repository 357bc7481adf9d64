"""The events of `ap`."""

from ...mechanics.arena import Cell
from ...model.events import Caution, Damage, Event
from .state import ApBattle, ApBlow, BlowKind, Reply


class PoolFilled(Event, tag="pool_filled"):
    fighter: str
    ap: int

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.fighter, ap=self.ap, pool=self.ap)


class PoolTooSmall(Caution, tag="pool_too_small"):
    fighter: str
    pool: int
    cheapest: int


class ApSpent(Event, tag="ap_spent"):
    fighter: str
    amount: int
    ap: int

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.fighter, ap=self.ap)


class Moved(Event, tag="moved"):
    fighter: str
    to: Cell
    steps: int

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.fighter, at=self.to)


class BlowStruck(Event, tag="blow_struck"):
    attacker: str
    target: str
    kind: BlowKind
    name: str
    damage: int

    def apply(self, battle: ApBattle) -> ApBattle:
        blow = ApBlow(
            attacker=self.attacker, targets=(self.target,), kind=self.kind, name=self.name, damage=self.damage
        )
        return battle.but(pending=blow)


class TechniqueUsed(Event, tag="technique_used"):
    """A technique without damage: the GM rules on it."""

    fighter: str
    name: str
    target: str | None


class ReplyChosen(Event, tag="reply_chosen"):
    fighter: str
    reply: str
    block: int = 0

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.but(pending=battle.blow.with_reply(self.fighter, Reply(self.reply, self.block)))


class BlowDodged(Event, tag="blow_dodged"):
    target: str

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.but(pending=battle.blow.without(self.target))

    def verdict(self) -> tuple[str, str]:
        return self.target, "dodged"


class DamageDealt(Damage, tag="damage_dealt"):
    by: str
    base: int
    critical: bool
    multiplier: int | float
    defence: int
    block: int

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.target, hp=self.hp).but(pending=battle.blow.without(self.target))

    def verdict(self) -> tuple[str, str]:
        return self.target, "critical" if self.critical else "hit"


class ApSet(Event, tag="ap_set"):
    fighter: str
    ap: int
    was: int

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.fighter, ap=self.ap)


class Placed(Event, tag="placed"):
    fighter: str
    at: Cell

    def apply(self, battle: ApBattle) -> ApBattle:
        return battle.with_fighter(self.fighter, at=self.at)


class MarkSet(Event, tag="mark_set"):
    fighter: str
    mark: str
    on: bool

    def apply(self, battle: ApBattle) -> ApBattle:
        others = tuple(mark for mark in battle.fighters[self.fighter].marks if mark != self.mark)
        return battle.with_fighter(self.fighter, marks=(*others, self.mark) if self.on else others)
