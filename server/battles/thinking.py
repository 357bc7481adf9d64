"""Long work about a battle's present state, which is dropped as soon as the battle moves on."""

from typing import TypeVar

from ...domain.advice import bot
from ...domain.advice.offers import offering
from ...domain.base.work import Work
from ...domain.model.battle import Battle
from ...domain.model.commands import Move
from ..base.slices import in_slices
from .room import Room

T = TypeVar("T")


async def unless_moved_on(room: Room, battle: Battle, work: Work[T]) -> T | None:
    def steps() -> Work[T | None]:
        try:
            while battle is room.history.battle:
                yield next(work)
        except StopIteration as done:
            return done.value
        return None

    result = await in_slices(steps())
    return result if battle is room.history.battle else None


async def bots_move(room: Room, fighter: str) -> Move | None:
    battle, seed = room.history.battle, room.history.head
    moves = await unless_moved_on(room, battle, offering(battle, fighter))
    return await unless_moved_on(room, battle, bot.choosing(battle, fighter, moves, seed)) if moves else None
