"""A seat's offers, as they travel."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ..domain.advice.offers import Unavailable
from ..domain.base.phrase import Lang, say
from ..domain.base.value import as_data
from ..domain.base.work import Work, finish
from ..domain.model.battle import Battle
from ..domain.model.commands import Proceed, Resume, Start
from ..domain.model.glossary import GLOSSARY, term
from ..domain.model.offer import Candidate, Offer
from ..domain.model.seats import GM


def fighters_asked(battle: Battle, seat: str) -> list[str]:
    """The awaited fighters whom a seat may move. The GM may move anyone."""
    return [id for id in battle.awaiting if id != GM and seat in (GM, battle.table.seats[id])]


def gm_offers(battle: Battle) -> list[Offer]:
    """What the GM must send for play to go on."""
    if battle.table.paused:
        command = Resume(by=GM)
    elif battle.is_holding():
        return [Offer(Candidate(Resume(by=GM), GLOSSARY["proceed"]), None)]
    elif battle.phase == "gm":
        command = Proceed(by=GM)
    elif battle.phase == "lobby" and not battle.is_decided():
        command = Start(by=GM)
    else:
        return []
    return [Offer(Candidate(command, GLOSSARY[command.type]), None)]


def offer_sheet(battle: Battle, moves: Iterable[Offer | Unavailable], lang: Lang) -> dict[str, Any]:
    return finish(wording(battle, moves, lang, dict))


def wording(
    battle: Battle, moves: Iterable[Offer | Unavailable], lang: Lang, pack: Callable[[dict[str, Any]], object]
) -> Work[dict[str, Any]]:
    """The offer sheet. It can hold thousands of entries, so `pack` may encode each as it is made."""
    offers: list[object] = []
    unavailable: list[object] = []
    for move in moves:
        if isinstance(move, Offer):
            offers.append(pack(_offer(battle, move, lang)))
        else:
            why = {"code": move.refusal.code, "message": say(move.refusal.phrase, lang)}
            unavailable.append(pack(_move(move.move, lang) | why))
        yield
    return {"seq": battle.seq, "offers": offers, "unavailable": unavailable}


def order_options(battle: Battle, fighter: str, lang: Lang) -> list[dict[str, Any]]:
    return [
        {
            "command": {key: value for key, value in as_data(move).items() if key != "by"},
            "label": say(label, lang),
        }
        for move, label in battle.rules.usual_orders(battle, fighter)
    ]


def _move(move: Candidate, lang: Lang) -> dict[str, Any]:
    shown: dict[str, Any] = {"command": move.command, "label": say(move.label, lang), "cost": move.cost}
    if move.range is not None:
        shown["range"] = move.range
    return shown


def _offer(battle: Battle, offer: Offer, lang: Lang) -> dict[str, Any]:
    shown = _move(offer.move, lang)
    if offer.move.choices:
        shown["choices"] = offer.move.choices
    if odds := offer.odds:
        shown["subject"] = offer.move.subject
        shown["odds"] = {outcome: _fraction(chance) for outcome, chance in odds.outcomes.items()}
        shown["outcomes"] = {key: say(term(battle.rules, f"outcome.{key}"), lang) for key in odds.outcomes}
        shown["damage"] = _fraction(odds.damage)
        if odds.healing:
            shown["healing"] = _fraction(odds.healing)
        if odds.assumes:
            shown["assumes"] = odds.assumes
    return shown


def _fraction(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"
