"""A room's offers, worked out once for all who ask."""

import asyncio
from typing import Any, TypeVar

import msgspec

from ...domain.advice import bot
from ...domain.advice.offers import Unavailable, offering
from ...domain.base.phrase import Lang
from ...domain.base.work import Work
from ...domain.model.battle import Battle
from ...domain.model.commands import Move
from ...domain.model.offer import Offer
from ...domain.model.seats import GM
from ...projections.offers import fighters_asked, gm_offers, wording
from ..battles.room import Room
from ..slices import in_slices
from .wire import encode

T = TypeVar("T")
Moves = list[Offer | Unavailable]


class Presenter:
    """Each answer is about the battle as it is at the call, and is None if the battle moves on meanwhile."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._battle: Battle | None = None
        self._moves: dict[str, asyncio.Task[Moves | None]] = {}
        self._line = asyncio.Lock()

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

    async def offers(self, seat: str, lang: Lang, fighter: str | None = None) -> dict[str, Any] | None:
        battle = self._room.history.battle
        moves: Moves = [*gm_offers(battle)] if seat == GM else []
        for id in fighters_asked(battle, seat):
            if fighter in (None, id):
                moves += await self.moves(id) or ()
                if battle is not self._room.history.battle:
                    return None
        async with self._room.reading.held():
            sheet = await self._do(battle, wording(battle, moves, lang, _encoded))
        return sheet and {"type": "offers", **sheet}

    async def bots_move(self, fighter: str) -> Move | None:
        battle, seed = self._room.history.battle, self._room.history.head
        moves = await self.moves(fighter)
        return await self._do(battle, bot.choosing(battle, fighter, moves, seed)) if moves else None

    async def _appraise(self, battle: Battle, fighter: str) -> Moves | None:
        # One fighter at a time: each finds the odds of those before, and a crowd gets no more turns than a duel.
        async with self._line:
            return await self._do(battle, offering(battle, fighter))

    async def _do(self, battle: Battle, work: Work[T]) -> T | None:
        result = await in_slices(self._while_current(battle, work))
        return result if battle is self._room.history.battle else None

    def _while_current(self, battle: Battle, work: Work[T]) -> Work[T | None]:
        try:
            while battle is self._room.history.battle:
                yield next(work)
        except StopIteration as done:
            return done.value
        return None


def _encoded(entry: dict[str, Any]) -> msgspec.Raw:
    return msgspec.Raw(encode(entry))
