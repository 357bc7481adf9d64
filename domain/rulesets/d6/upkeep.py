"""Between turns: lost turns, expiries and the queue's exceptions."""

from ...model.play import Play
from ...model.rule_set.playing import Upkeep
from . import tables, wounds
from .events import FieldLeft, TurnLost, TurnUsedUp, WentFirst
from .state import FLEETING, D6Battle, D6Fighter


class D6Upkeep(Upkeep[D6Battle]):
    def loses_turn(self, play: Play[D6Battle], fighter: str) -> bool:
        conditions = play.battle.fighters[fighter].conditions
        for name, most in tables.TURNS_SLEPT.items():
            if sleep := conditions.get(name):
                play.emit(TurnLost(fighter, name, sleep.lost_turns + 1))
                if sleep.lost_turns + 1 >= most:
                    wounds.lift(play, fighter, name)
                return True
        return False

    def close_turn(self, play: Play[D6Battle], fighter: str) -> None:
        _expire(play, fighter)
        for joiner in play.battle.joiners:
            play.emit(TurnUsedUp(joiner))
            _expire(play, joiner)
        if play.battle.vanguard:
            play.emit(WentFirst(tuple(id for id in play.battle.vanguard if id in play.battle.queue)))

    def on_defeat(self, play: Play[D6Battle], fighter: str) -> None:
        if play.battle.field_over(fighter):
            play.emit(FieldLeft(fighter))


def ends_with(battle: D6Battle, victim: D6Fighter, name: str) -> str | None:
    """Whose turn ends a fleeting condition: the causer's next or, with no causer standing, the victim's."""
    condition = victim.conditions.get(name)
    if not condition or name not in FLEETING or condition.turn >= battle.turn:
        return None
    causer = condition.causer
    return causer if causer and not battle.fighters[causer].out else victim.id


def _expire(play: Play[D6Battle], finished: str) -> None:
    battle = play.battle
    for victim in battle.fighters.values():
        for name in FLEETING:
            if name in victim.conditions and ends_with(battle, victim, name) == finished:
                wounds.lift(play, victim.id, name)
