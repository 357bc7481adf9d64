"""A commit's post and reason, and who may read them once the GM has hidden them."""

from ..base.value import Value
from ..model import seats
from ..model.battle import Table
from ..model.events import Posted, ReasonGiven
from .commit import Commit, Step
from .parts import is_words


class Viewer(Value):
    seat: str = seats.SPECTATOR
    since: int = 0
    """The commit at which the seat passed to its present holder. Earlier posts from it are another person's."""


ANYONE = Viewer()


def has_words(commit: Commit) -> bool:
    return not {Posted, ReasonGiven}.isdisjoint(map(type, commit.events))


def lacks_words(commit: Commit) -> bool:
    """Whether it had some, which are withheld or erased. A post is never empty otherwise."""
    return any(isinstance(event, Posted | ReasonGiven) and not event.text for event in commit.events)


def without_words(commit: Commit) -> Commit:
    blanked = with_words(commit, "")
    if not commit.seals:  # In format 1 the hash covers the words themselves.
        return blanked.but(redacted=True)
    words = {digest for place, digest in commit.seals.items() if is_words(place)}
    return blanked.but(salts={digest: salt for digest, salt in commit.salts.items() if digest not in words})


def with_words(commit: Commit, text: str) -> Commit:
    command, events = commit.command, list(commit.events)
    for index, event in enumerate(events):
        if isinstance(event, Posted | ReasonGiven):
            events[index] = event.but(text=text)
            command = command.but(text=text) if isinstance(event, Posted) else command.but(reason=text)
    return commit.but(command=command, events=tuple(events))


def shown(step: Step, table: Table, viewer: Viewer) -> Commit:
    """A commit as someone may have it. `table` is the latest: hiding a post covers the past too."""
    commit = step.commit
    if commit.seq not in table.hidden:
        return commit
    is_own = viewer.seat == _author(step) and commit.seq >= viewer.since
    if commit.seq not in table.erased and (viewer.seat == seats.GM or is_own):
        return commit
    return without_words(commit)


def _author(step: Step) -> str:
    commit = step.commit
    if commit.seat == seats.INVITED:  # Many people hold the invitation.
        return seats.guest_seat(commit.seq)
    return step.before.table.seats[commit.command.by] if commit.seat == seats.ORDERS else commit.seat
