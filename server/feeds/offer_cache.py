"""A room's offers, worked out once for all who ask."""

import asyncio

import msgspec
from msgspec.json import encode

from ...domain.advice.offers import Unavailable, offering
from ...domain.base.phrase import Lang
from ...domain.model.battle import Battle
from ...domain.model.offer import Offer
from ...domain.model.seats import GM
from ...projections.offers import fighters_asked, gm_offers, wording
from ..battles.room import Room
from ..protocol import Offers

Moves = list[Offer | Unavailable]


class OfferCache:
    """Each answer is about the battle as it is at the call, and is None if the battle moves on meanwhile."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._battle: Battle | None = None
        self._moves: dict[str, asyncio.Task[Moves | None]] = {}
        self._appraising = asyncio.Lock()

    def forget_outdated(self) -> None:
        if self._battle is not self._room.history.battle:
            self._battle, self._moves = None, {}

    async def moves(self, fighter: str) -> Moves | None:
        battle = self._room.history.battle
        if battle is not self._battle:
            self._battle, self._moves = battle, {}
        if fighter not in self._moves:
            self._moves[fighter] = asyncio.create_task(self._appraise(battle, fighter))
        return await asyncio.shield(self._moves[fighter])

    async def offers(self, seat: str, lang: Lang, fighter: str | None = None) -> Offers | None:
        battle = self._room.history.battle
        moves: Moves = [*gm_offers(battle)] if seat == GM else []
        for id in fighters_asked(battle, seat):
            if fighter in (None, id):
                moves += await self.moves(id) or ()
                if battle is not self._room.history.battle:
                    return None
        async with self._room.services.reading.held():
            sheet = await self._room.unless_moved_on(battle, wording(battle, moves, lang, _encoded))
        return Offers(**sheet) if sheet else None

    async def _appraise(self, battle: Battle, fighter: str) -> Moves | None:
        # One fighter at a time: each finds the odds of those before, and a crowd gets no more turns than a duel.
        async with self._appraising:
            return await self._room.unless_moved_on(battle, offering(battle, fighter))


def _encoded(entry: object) -> msgspec.Raw:
    return msgspec.Raw(encode(entry))
