"""Commands that change how the table is run and leave the fight alone."""

from ..model import refusals, seats
from ..model.battle import Battle
from ..model.commands import (
    Assign,
    ErasePost,
    HidePost,
    Pause,
    ReissueLink,
    Resume,
    SetBot,
    SetChat,
    SetDeadlines,
    SetVisibility,
    TableCommand,
    TurnAway,
)
from ..model.events import (
    BotSet,
    ChatSet,
    LinkReissued,
    PauseSet,
    PostErased,
    PostHidden,
    SeatAssigned,
    VisibilitySet,
)
from ..model.play import Play
from ..model.targets import known
from . import deadlines, roster


def change_table(play: Play[Battle], command: TableCommand | SetBot) -> None:
    before = play.battle
    match command:
        case ReissueLink(seat=seat):
            if seat not in (seats.GM, seats.INVITED, *play.battle.seats_in_use()):
                raise refusals.UNKNOWN_SEAT(seat=seat)
            play.emit(LinkReissued(seat))
            return
        case Pause() | Resume():
            play.emit(PauseSet(isinstance(command, Pause)))
        case SetVisibility():
            play.emit(VisibilitySet(command.visibility))
        case SetChat():
            play.emit(ChatSet(command.on))
        case SetDeadlines():
            deadlines.set_deadlines(play, command.deadlines)
        case HidePost() | ErasePost() if command.seq in before.table.erased:
            raise refusals.ERASED(seq=command.seq)
        case ErasePost():
            play.emit(PostErased(command.seq))
        case HidePost():
            play.emit(PostHidden(command.seq, command.hidden))
        case TurnAway():
            roster.turn_away(play, command.fighter)
        case Assign():
            _assign(play, command)
        case SetBot():
            play.emit(BotSet(known(play.battle.fighters, command.by).id, command.on))
        case _:
            raise TypeError(command)
    if (play.battle.table, play.battle.on_hold) == (before.table, before.on_hold):
        raise refusals.NO_CHANGE()


def _assign(play: Play[Battle], command: Assign) -> None:
    fighter, seat = known(play.battle.fighters, command.fighter), command.seat
    if seats.is_reserved(seat) and seat not in (seats.GM, *play.battle.seats_in_use()):
        raise refusals.UNKNOWN_SEAT(seat=seat)
    play.emit(SeatAssigned(fighter.id, seat))
