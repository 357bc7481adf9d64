"""Which commits an export covers."""

from typing import Literal

from ..domain.events import CommitsVoided, TurnStarted
from ..domain.history import History
from ..domain.words import Reason

BACKWARDS = Reason(
    "invalid",
    "The range starts at commit {first}, after its end at {last}",
    "Начало отрывка (запись {first}) стоит позже его конца (запись {last})",
)
NO_SUCH_TURN = Reason(
    "not_found",
    "There is no turn {turn}: the battle is at turn {now}",
    "Хода {turn} нет: сейчас в бою ход {now}",
)


def between(history: History, first: int | None, last: int | None) -> range:
    first = history.commit(1 if first is None else first).seq
    last = history.commit(history.seq if last is None else last).seq
    if first > last:
        raise BACKWARDS(first=first, last=last)
    return range(first, last + 1)


def of_turn(history: History, turn: int | Literal["last"]) -> range:
    """A turn's commits. After an undo a number can have been played twice, and the play that stands is meant."""
    turns = _turns(history)
    played = [c.seq for c in history.commits if not c.command.lasting and c.seq not in history.voided]
    if turn == "last":
        turn = turns[played[-1]] if played else 1
    seqs = [seq for seq in played if turns[seq] == turn] or [_opening(history, turn)]
    first, last = seqs[0], seqs[-1]
    while turns.get(first - 1) == turn:
        first -= 1
    while turns.get(last + 1) == turn:
        last += 1
    return range(first, last + 1)


def _turns(history: History) -> dict[int, int]:
    """The turn in which each commit was made. The lobby goes with the first, so that turns cover the log."""
    during: dict[int, int] = {}
    turn = 1
    for commit in history.commits:
        during[commit.seq] = turn
        for event in commit.events:
            # Undoing a change to the table leaves the fight where it is.
            if isinstance(event, CommitsVoided) and not history.commit(event.seqs[0]).command.lasting:
                turn = during[commit.seq] = during[event.seqs[0]]
            elif isinstance(event, TurnStarted):
                turn = event.turn
    return during


def _opening(history: History, turn: int) -> int:
    """The commit that began a turn with no moves of its own: one that was slept through, or has just begun."""
    if turn == 1:
        return 1
    for commit in reversed(history.commits):
        begins = any(isinstance(event, TurnStarted) and event.turn == turn for event in commit.events)
        if begins and commit.seq not in history.voided:
            return commit.seq
    raise NO_SUCH_TURN(turn=turn, now=history.battle.turn)
