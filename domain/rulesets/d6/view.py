"""What `d6` adds to the view. The published schema is made from the types."""

from typing import TypedDict

from ...model.rule_set.showing import View
from .state import Charges, D6Battle, Invitation


class ShownFighter(TypedDict):
    energy: int
    max_energy: int
    shield: Charges | None
    conditions: list[str]


class ShownField(TypedDict):
    strength: int
    covers: tuple[str, ...]


ShownMove = TypedDict(
    "ShownMove",
    {
        "by": str,
        "kind": str,
        "targets": tuple[str, ...],
        "with": tuple[str, ...],
        "rolls": tuple[int, ...],
        "ignores_barriers": bool,
        "replies": dict[str, str],
        "invitations": tuple[Invitation, ...],
    },
)


class Shown(TypedDict):
    fields: list[ShownField]
    pending: ShownMove | None


class D6View(View[D6Battle]):
    def view_fighter(self, battle: D6Battle, fighter: str) -> ShownFighter:
        shown = battle.fighters[fighter]
        return {
            "energy": shown.energy,
            "max_energy": shown.max_energy,
            "shield": shown.shield,
            "conditions": [*shown.conditions] if shown.energy else [*shown.conditions, "exhausted"],
        }

    def view(self, battle: D6Battle) -> Shown:
        move = battle.pending
        pending: ShownMove | None = move and {
            "by": move.by,
            "kind": move.kind,
            "targets": move.targets,
            "with": move.plans[move.by].allies,
            "rolls": move.rolls,
            "ignores_barriers": move.piercing,
            "replies": {id: plan.move for id, plan in move.plans.items() if id != move.by},
            "invitations": move.invitations,
        }
        fields: list[ShownField] = [
            {"strength": field.strength, "covers": field.covers} for field in battle.fields
        ]
        return {"fields": fields, "pending": pending}
