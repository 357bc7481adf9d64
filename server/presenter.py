"""A room's offers, worked out once for all who ask."""

import asyncio
import time
from typing import Any

import msgspec

from ..domain.battle import Battle
from ..domain.offers import Unavailable, offers
from ..domain.rules import Offer
from ..domain.seats import GM
from ..domain.words import Lang
from ..projections.offers import fighters_asked, gm_offers, offer_sheet
from .room import Room

encode = msgspec.json.Encoder().encode

BREATH_SECONDS = 0.003
Moves = list[Offer | Unavailable]


class Presenter:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._battle: Battle | None = None
        self._moves: dict[str, asyncio.Task[Moves]] = {}

    async def moves(self, fighter: str) -> Moves:
        """A fighter's moves in the battle as it is at the call."""
        battle = self._forget_if_moved()
        if fighter not in self._moves:
            self._moves[fighter] = asyncio.create_task(self._appraise(battle, fighter))
        return await asyncio.shield(self._moves[fighter])

    async def offers(self, seat: str, lang: Lang, fighter: str | None = None) -> dict[str, Any] | None:
        """A seat's offers, or None if the battle moved on while they were worked out."""
        battle = self._room.history.battle
        moves: Moves = [*gm_offers(battle)] if seat == GM else []
        for id in fighters_asked(battle, seat):
            if fighter in (None, id):
                moves += await self.moves(id)
                if battle is not self._room.history.battle:
                    return None
        return {"type": "offers", **offer_sheet(battle, moves, lang)}

    async def _appraise(self, battle: Battle, fighter: str) -> Moves:
        """Stops short if the battle moves on. Odds are slow, so other battles get the loop in between."""
        moves: Moves = []
        breathed = time.monotonic()
        for move in offers(battle, fighter):
            moves.append(move)
            if time.monotonic() - breathed > BREATH_SECONDS:
                await asyncio.sleep(0)
                breathed = time.monotonic()
                if battle is not self._room.history.battle:
                    break
        return moves

    def _forget_if_moved(self) -> Battle:
        battle = self._room.history.battle
        if battle is not self._battle:
            self._battle, self._moves = battle, {}
        return battle
