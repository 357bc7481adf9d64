"""A bot's choice among its offers."""

import hashlib
from collections.abc import Iterable

from ..base.work import Work, finish
from ..model.battle import Battle
from ..model.commands import Move
from ..model.offer import Offer
from .offers import Unavailable


def choose(battle: Battle, fighter: str, offers: Iterable[Offer | Unavailable], seed: str) -> Move:
    return finish(choosing(battle, fighter, offers, seed))


def choosing(battle: Battle, fighter: str, offers: Iterable[Offer | Unavailable], seed: str) -> Work[Move]:
    """The move that the rule set values most. It sees odds, never dice; `seed` settles ties."""
    judge = battle.rules.judge(battle, fighter)
    by_worth: dict[float, list[Move]] = {}
    for offer in offers:
        if isinstance(offer, Offer) and isinstance(offer.move.command, Move):
            by_worth.setdefault(judge(offer), []).append(offer.move.command)
        yield
    best = by_worth[max(by_worth)]
    return best[int.from_bytes(hashlib.sha256(seed.encode()).digest()) % len(best)]
