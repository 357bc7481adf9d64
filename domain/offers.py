"""A fighter's moves. Whether one is legal is found by trying it, so offering and accepting cannot differ."""

from collections.abc import Iterator

from . import turns
from .battle import Battle
from .commands import Command, Move, Yield
from .dice import TrialDice
from .glossary import GLOSSARY
from .odds import recalling
from .play import Play
from .rules import Candidate, Offer
from .value import Value
from .words import Refusal
from .work import Work, finish


class Unavailable(Value):
    move: Candidate
    refusal: Refusal


def offers(battle: Battle, fighter: str, *, odds: bool = True) -> Iterator[Offer | Unavailable]:
    """Each move of a fighter who is asked for one."""
    return (appraise(battle, move, odds=odds) for move in _candidates(battle, fighter))


def offering(battle: Battle, fighter: str) -> Work[list[Offer | Unavailable]]:
    moves: list[Offer | Unavailable] = []
    for move in _candidates(battle, fighter):
        moves.append((yield from appraising(battle, move)))
        yield
    return moves


def _candidates(battle: Battle, fighter: str) -> Iterator[Candidate]:
    if battle.table.paused or battle.held or fighter not in battle.awaiting or fighter not in battle.fighters:
        return
    yield from battle.rules.candidates(battle, fighter)
    yield Candidate(Yield(by=fighter), GLOSSARY["yield"], proven=True)


def appraise(battle: Battle, move: Candidate, *, odds: bool = True) -> Offer | Unavailable:
    return finish(appraising(battle, move, odds=odds))


def appraising(battle: Battle, move: Candidate, *, odds: bool = True) -> Work[Offer | Unavailable]:
    if not move.proven and (refusal := why_not(battle, move.command)):
        return Unavailable(move, refusal)
    return Offer(move, (yield from recalling(battle, move)) if odds and move.subject else None)


def why_not(battle: Battle, command: Command) -> Refusal | None:
    try:
        if isinstance(command, Move):
            turns.make_move(Play(battle, TrialDice()), command)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


def is_legal(battle: Battle, command: Command) -> bool:
    return why_not(battle, command) is None
