"""Remembered odds, held against fresh ones."""

from unittest.mock import patch

from turnwright.domain.advice import odds
from turnwright.domain.base.work import finish

from .random_play import legal_moves


def checked_offers(battle, fighter):
    """The legal moves with their odds. Those that came from memory are worked out again, and must agree."""
    with patch.object(odds, "odds_by_playing", wraps=odds.odds_by_playing) as worked_out:
        offers = legal_moves(battle, fighter, odds=True)
    fresh = [call.args[1] for call in worked_out.call_args_list]
    for offer in offers:
        if offer.move not in fresh:
            assert offer.odds == finish(odds.odds_by_playing(battle, offer.move))
    return offers
