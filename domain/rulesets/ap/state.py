"""Sheets, fighters and the blow in the air."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from ...base.limits import Amount, Name, Percent, Positive, Signed
from ...base.value import Value
from ...mechanics.arena import Cell
from ...mechanics.blows import Blow
from ...model.battle import Battle, Fighter
from .house import House

BlowKind = Literal["attack", "technique"]


class Skill(Value, forbid_unknown_fields=True):
    """An attack or a technique."""

    name: Name
    damage: Amount = 0
    range: Amount = 1


Skills = Annotated[tuple[Skill, ...], Meta(max_length=30)]


class Sheet(Value, forbid_unknown_fields=True):
    hp: Positive
    speed: Amount
    accuracy: Signed = 0
    evasion: Signed = 0
    luck: Signed = 0
    defence: Percent = 0
    at: Cell | None = None
    attacks: Skills = ()
    techniques: Skills = ()


class ApFighter(Fighter, kw_only=True):
    sheet: Sheet
    at: Cell
    ap: int = 0
    pool: int = 0
    marks: tuple[str, ...] = ()
    """Conditions that the GM has noted. They are for the story, and touch no die."""


class Reply(Value):
    kind: str
    block: int
    """In percent."""


class ApBlow(Blow, kw_only=True):
    kind: BlowKind
    name: str
    damage: int
    replies: Mapping[str, Reply] = {}


class ApBattle(Battle, kw_only=True):
    house: House = House()
    fighters: Mapping[str, ApFighter] = {}
    pending: ApBlow | None = None

    @property
    def blow(self) -> ApBlow:
        assert self.pending
        return self.pending

    def occupants(self) -> dict[Cell, str]:
        return {fighter.at: fighter.name for fighter in self.fighters.values() if not fighter.out}
