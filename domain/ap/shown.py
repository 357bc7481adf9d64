"""What `ap` adds to the view. The published schema is made from these."""

from typing import TypedDict

from .state import BlowKind


class ShownFighter(TypedDict):
    ap: int
    max_ap: int
    at: tuple[int, int]
    conditions: list[str]


class ShownArena(TypedDict):
    width: int
    height: int
    walls: tuple[tuple[int, int], ...]


class ShownBlow(TypedDict):
    by: str
    kind: BlowKind
    targets: list[str]
    name: str
    damage: int


class Shown(TypedDict):
    arena: ShownArena
    pending: ShownBlow | None
