"""What `d6` adds to the view. The published schema is made from these."""

from typing import TypedDict

from .state import Charges, Invitation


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
