"""From a command to the next commit. Nothing here changes the history."""

from collections.abc import Sequence

from ..base.phrase import Reason
from ..base.value import Value, as_data
from ..engine import deadlines, referee, roster
from ..engine.adoption import Adopt, adopt
from ..engine.authority import authorise
from ..engine.deadlines import ResetClock
from ..engine.names import as_meant
from ..engine.setup import check_setup, read_setup
from ..model import refusals, seats
from ..model.battle import Battle
from ..model.commands import Command, Create, ErasePost, HidePost, Undo
from ..model.dice import Dice, SecretDice, commitment_to, salt_of, secret_for
from ..model.events import ClockReset, CommitsVoided
from ..model.play import Play
from ..rulesets.registry import rule_set
from . import undo
from .commit import Commit, Stored, places_in, seal
from .history import History
from .length import check_length
from .posts import has_words

WRONG_KEY = Reason(
    "corrupt",
    "This battle's dice key is lost or damaged. Restore it from a backup, or fork the battle for a new key",
    "Ключ кубиков этого боя утерян или повреждён. Восстановите его из копии или создайте ответвление боя",
)


class Draft(Value):
    """A commit that is decided but not stored yet, and the battle as it would be after it."""

    commit: Commit
    stored: Stored
    battle: Battle


def blank_history(data: object) -> tuple[History, Create]:
    """An empty history under a setup's rules, and the command that opens it."""
    setup = read_setup(data)
    rules = rule_set(setup.rules)
    check_setup(rules, setup)
    blank = rules.battle(rules=rules, rules_version=rules.version)
    return History(blank), Create(as_data(setup), by=seats.GM)


def decide(history: History, command: Command, seat: str, dice: Dice, now: int) -> Play[Battle]:
    """What a command would do with these dice."""
    authorise(history.battle, command, seat, now)
    for seq in _posts_named(command):
        if not has_words(history.commit(seq)):
            raise refusals.NO_POST(seq=seq)
    undone = undo.to_void(history, command) if isinstance(command, Undo) else ()
    play = Play(history.base(history.battle, command, undone), dice)
    if undone:
        play.emit(CommitsVoided(undone))
        for id, holder in undo.withdrawals(history, undone).items():
            roster.restore_seat(play, id, holder)
    if isinstance(command, Adopt):
        adopt(play, command, history.head)
    elif isinstance(command, ResetClock):
        play.emit(ClockReset())
    else:
        referee.decide(play, command, seat)
    anew = isinstance(command, ResetClock) or (isinstance(command, Adopt) and command.lost)
    deadlines.set_clock(play, history.battle, now, anew=anew)
    return play


def draft_commit(
    history: History, command: Command, seat: str, id: str, now: int, key: bytes, seed: bytes
) -> Draft:
    """The next commit, rolled with checkable dice under the battle's key. `seed` is random, for salts."""
    command, promise = as_meant(history.battle, command), history.promise
    now = now if isinstance(command, ResetClock) else max(now, history.time)
    secret = secret_for(key, promise.salt) if promise else b""
    dice = SecretDice(secret, id)
    play = decide(history, command, seat, dice, now)
    if dice.rolled and not (promise and promise.commitment == commitment_to(secret)):
        raise WRONG_KEY()  # The roll could never be verified, and with an empty key anyone could foresee it.
    promises = dice.rolled or (isinstance(command, Create | Adopt) and not play.battle.table_dice)
    commitment = commitment_to(secret_for(key, salt_of(history.head, now, id))) if promises else None
    revealed = secret.hex() if dice.rolled else None
    commit = Commit(
        history.seq + 1, now, seat, id, command, tuple(play.events), history.head, revealed, commitment
    )
    draft = Draft(*seal(commit, places_in(commit) if play.battle.format > 1 else (), seed), play.battle)
    if not isinstance(command, Adopt):  # A full battle can still be wound up, and its posts erased.
        reserves = (seat in (seats.GM, seats.WATCHDOG)) + isinstance(command, ErasePost)
        check_length(draft.battle, history.size + draft.stored.size, reserves)
    return draft


def _posts_named(command: Command) -> Sequence[int]:
    if isinstance(command, HidePost | ErasePost):
        return (command.seq,)
    return (*command.hide, *command.erase) if isinstance(command, Adopt) else ()
