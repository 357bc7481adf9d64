"""Between turns: lost turns, expiries and the queue's exceptions."""

from ..play import Play
from . import body, tables
from .events import TurnLost, TurnUsedUp, WentFirst
from .state import D6Battle


def loses_turn(play: Play[D6Battle], fighter: str) -> bool:
    conditions = play.battle.fighters[fighter].conditions
    for name, most in tables.TURNS_SLEPT.items():
        if sleep := conditions.get(name):
            play.emit(TurnLost(fighter, name, sleep.lost_turns + 1))
            if sleep.lost_turns + 1 >= most:
                body.lift(play, fighter, name)
            return True
    return False


def close_turn(play: Play[D6Battle], fighter: str) -> None:
    _expire(play, fighter)
    for joiner in play.battle.joiners:
        play.emit(TurnUsedUp(joiner))
        _expire(play, joiner)
    if play.battle.vanguard:
        play.emit(WentFirst(tuple(id for id in play.battle.vanguard if id in play.battle.queue)))


def _expire(play: Play[D6Battle], finished: str) -> None:
    """`down` and `dazed` end with the causer's next turn or, with no causer standing, the victim's."""
    battle = play.battle
    for victim in battle.fighters.values():
        for name in ("down", "dazed"):
            if (condition := victim.conditions.get(name)) and condition.turn < battle.turn:
                causer = condition.causer
                if finished == (causer if causer and not battle.fighters[causer].out else victim.id):
                    body.lift(play, victim.id, name)
