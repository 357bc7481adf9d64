"""What `ap` adds to the view. The published schema is made from the types."""

from typing import TypedDict

from ...model.board import ArenaView
from ...model.rule_set.showing import View
from .state import ApBattle, BlowKind


class ShownFighter(TypedDict):
    ap: int
    max_ap: int
    at: tuple[int, int]
    conditions: list[str]


class ShownBlow(TypedDict):
    by: str
    kind: BlowKind
    targets: list[str]
    name: str
    damage: int


class Shown(TypedDict):
    arena: ArenaView
    pending: ShownBlow | None


class ApView(View[ApBattle]):
    def view_fighter(self, battle: ApBattle, fighter: str) -> ShownFighter:
        shown = battle.fighters[fighter]
        return {"ap": shown.ap, "max_ap": shown.pool, "at": shown.at, "conditions": list(shown.marks)}

    def view(self, battle: ApBattle) -> Shown:
        house, blow = battle.house, battle.pending
        pending: ShownBlow | None = blow and {
            "by": blow.attacker,
            "kind": blow.kind,
            "targets": list(blow.targets),
            "name": blow.name,
            "damage": blow.damage,
        }
        return {
            "arena": {"width": house.width, "height": house.height, "walls": house.walls},
            "pending": pending,
        }
