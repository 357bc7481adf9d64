"""The refill of a pool, and the cell of someone who comes back."""

from ...model.play import Play
from ...model.rule_set.playing import Upkeep
from .events import PoolFilled
from .state import ApBattle


class ApUpkeep(Upkeep[ApBattle]):
    def close_turn(self, play: Play[ApBattle], fighter: str) -> None:
        owner = play.battle.fighters[fighter]
        if not owner.out and owner.ap != owner.pool:
            play.emit(PoolFilled(fighter, owner.pool))

    def on_return(self, play: Play[ApBattle], fighter: str) -> None:
        play.battle.house.arena.check_free(play.battle.fighters[fighter].at, play.battle.occupants())
