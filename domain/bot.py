"""A bot's choice among its offers."""

import hashlib
from collections.abc import Iterable

from .battle import Battle
from .commands import Move
from .offers import Unavailable
from .rules import Offer


def choose(battle: Battle, fighter: str, offers: Iterable[Offer | Unavailable], seed: str) -> Move:
    """The move that the rule set values most. It sees odds, never dice; `seed` settles ties."""
    moves = [offer for offer in offers if isinstance(offer, Offer) and isinstance(offer.move.command, Move)]
    worths = list(map(battle.rules.judge(battle, fighter), moves))
    top = max(worths)
    best = [offer for offer, worth in zip(moves, worths, strict=True) if worth == top]
    chosen = best[int.from_bytes(hashlib.sha256(seed.encode()).digest()) % len(best)].move.command
    assert isinstance(chosen, Move)
    return chosen
