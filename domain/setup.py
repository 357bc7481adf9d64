"""A setup, and the events that open a battle from it."""

from math import isfinite
from typing import Any, Literal

from . import clock, refusals, roster, turns
from .battle import Battle, Visibility
from .events import FORMAT, BattleCreated, PhaseChanged
from .limits import MAX_FIGHTERS, Title
from .parsing import check_storable, convert
from .play import Play
from .registry import rule_set
from .rules import RuleSet
from .seats import GM
from .value import Value, as_data


class Setup(Value, forbid_unknown_fields=True, omit_defaults=True):
    rules: str
    fighters: tuple[dict[str, Any], ...] = ()
    title: Title = ""
    gm: Literal["auto", "manual"] = "auto"
    house: dict[str, Any] = {}
    lobby: bool = False
    visibility: Visibility = "unlisted"
    chat: bool = True
    table_dice: bool = False
    deadlines: dict[str, Any] = {}


def read_setup(data: object) -> Setup:
    if isinstance(data, dict) and ("dice" in data or "steps" in data):
        raise refusals.SCRIPTED()
    setup = convert(data, Setup, "setup")  # pyright: ignore[reportUnknownArgumentType]
    if len(setup.fighters) > MAX_FIGHTERS:
        raise refusals.TOO_MANY(most=MAX_FIGHTERS)
    # 2.0 becomes 2, so that every JSON library writes the stored setup alike.
    whole = {key: int(n) for key, n in setup.house.items() if isinstance(n, float) and n.is_integer()}
    # No bound would name the fault in a NaN, which JSON writes as null.
    nulls = {key: None for key, n in setup.house.items() if isinstance(n, float) and not isfinite(n)}
    setup = setup.but(house=setup.house | whole | nulls)
    _read_parts(rule_set(setup.rules), setup)  # Now, so that no time goes on copying a megabyte of nonsense.
    check_storable(setup)
    return setup


def _read_parts(rules: RuleSet[Any], setup: Setup) -> tuple[Value, list[roster.Entry]]:
    house = convert(setup.house, rules.house, "house")
    rules.check_house(house)
    return house, [roster.read_entry(rules, data, f"fighters[{n}]") for n, data in enumerate(setup.fighters)]


def create(play: Play[Battle], setup: Setup) -> None:
    if play.battle.seq != 1:
        raise refusals.STARTED()
    rules = play.battle.rules
    house, entries = _read_parts(rules, setup)
    play.emit(
        BattleCreated(
            format=FORMAT,
            rules=rules.name,
            rules_version=rules.version,
            title=setup.title,
            gm=setup.gm,
            house=as_data(house),
            table_dice=setup.table_dice,
            visibility=setup.visibility,
            chat=setup.chat,
        )
    )
    if setup.deadlines:
        clock.set_deadlines(play, setup.deadlines)
    roster.enter(play, entries)
    if setup.lobby:
        play.emit(PhaseChanged("lobby", (GM,)))
    else:
        turns.start(play)
