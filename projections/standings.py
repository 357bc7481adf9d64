"""How the fighters stand at one moment, in words, for an export's table and board."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ..domain.base.phrase import Lang, Phrase, joined, say
from ..domain.base.value import Value
from ..domain.model.battle import Battle
from ..domain.model.glossary import term
from ..domain.model.narration import signed
from . import phrases as p
from .view import view

FIGHTER = Phrase("Fighter", "Боец")
TEAM = Phrase("Team", "Команда")
CONDITIONS = Phrase("Conditions", "Состояния")
FIELD = Phrase("Field of {strength}", "Поле силой {strength}")
COVERS = Phrase("{field} covers: {names}.", "{field}, под ним: {names}.")
BONUS = Phrase("{amount} on the next roll", "{amount} к следующему броску")
WAITING = Phrase("Waiting for: {names}.", "Ждём: {names}.")
IN_LOBBY = Phrase("The battle has not started yet.", "Бой ещё не начался.")


class Card(Value):
    name: str
    team: str
    """Empty for a fighter who is a team alone."""
    side: int
    gauges: tuple[tuple[str, int, int], ...]
    """Each one's name, what is left of it and its most."""
    tags: tuple[str, ...]
    at: tuple[int, int] | None
    asked: bool
    out: bool


class Field(Value):
    name: str
    covers: tuple[int, ...]
    """Places among the cards."""


class Standings(Value):
    cards: tuple[Card, ...]
    fields: tuple[Field, ...]
    state: str


def standings(battle: Battle, lang: Lang) -> Standings:
    shown, ids = view(battle), list(battle.fighters)
    teams = list(dict.fromkeys(fighter.team for fighter in battle.fighters.values()))
    cards = tuple(
        Card(
            name=fighter["name"],
            team="" if fighter["team"] == id else battle.name(fighter["team"]),
            side=teams.index(fighter["team"]),
            gauges=tuple(
                (say(term(battle.rules, key), lang), fighter[key], fighter[f"max_{key}"])
                for key in fighter
                if f"max_{key}" in fighter
            ),
            tags=tuple(say(tag, lang) for tag in _tags(battle, fighter)),
            at=fighter.get("at"),
            asked=id in shown["awaiting"],
            out="defeated" in fighter["conditions"],
        )
        for id, fighter in shown["fighters"].items()
    )
    fields = tuple(
        Field(say(FIELD(strength=field["strength"]), lang), tuple(map(ids.index, field["covers"])))
        for field in shown.get("fields", ())
    )
    return Standings(cards, fields, say(_state(battle, shown["awaiting"]), lang))


def _tags(battle: Battle, fighter: dict[str, Any]) -> Iterator[Phrase]:
    rules = battle.rules
    shield: dict[str, int] = msgspec.to_builtins(fighter.get("shield") or {})
    if charges := [joined([n, term(rules, f"charge.{kind}")], " ") for kind, n in shield.items() if n]:
        yield joined([term(rules, "shield"), joined(charges, " + ")], ": ")
    yield from (term(rules, f"condition.{name}") for name in fighter["conditions"])
    for bonus in fighter.get("bonuses", ()):
        roll = [" (", term(rules, f"roll.{bonus.roll}"), ")"] if bonus.roll else []
        yield joined([BONUS(amount=signed(bonus.amount)), *roll], "")


def _state(battle: Battle, awaiting: tuple[str, ...]) -> Phrase:
    if battle.phase == "ended":
        return p.UNDECIDED if battle.winner is None else p.WON(winner=battle.name(battle.winner))
    if battle.table.paused:
        return p.PAUSE[True]
    if battle.phase == "lobby":
        return IN_LOBBY
    if not battle.fighters.keys() >= set(awaiting):
        return p.GM_PHASE
    return WAITING(names=joined(map(battle.name, awaiting)))
