"""A battle's log in memory: folds commits into states, and drafts the next commit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from . import clock, referee, refusals, roster, seats
from .adoption import Adopt, adopt
from .authority import authorise
from .battle import Battle
from .commands import Command, Create, HidePost, Undo
from .commit import Commit, read_commit, rules_of, seal
from .dice import Dice, SecretDice, commitment_to, secret_after
from .events import CommitsVoided, Event, FighterWithdrew, Posted, ReasonGiven
from .play import Play
from .registry import rule_set
from .rules import RuleSet
from .setup import read_setup
from .value import Value, as_data

CHECKPOINT_EVERY = 32


class Draft(Value):
    """A commit that is decided but not stored yet, and the battle as it would be after it."""

    commit: Commit
    line: bytes
    battle: Battle


class Step(Value):
    before: Battle
    commit: Commit
    after: Battle


class History:
    def __init__(self, rules: RuleSet[Any]) -> None:
        self.rules = rules
        self.battle: Battle = rules.battle(rules=rules)
        self.commits: list[Commit] = []
        self.voided: set[int] = set()
        self.promise: Commit | None = None
        """The latest commit that published the hash of a secret."""
        self.unattended = 0
        """How many commits in a row the server made by itself."""
        self._standing: list[int] = []
        self._checkpoints = {0: self.battle}
        self._previous = self.battle
        """The state before the latest commit, from which every live frame is told."""

    @classmethod
    def load(cls, lines: Sequence[bytes]) -> Self:
        history = cls(rules_of(lines[0]))
        history.extend(lines)
        return history

    @classmethod
    def for_setup(cls, data: object) -> tuple[Self, Create]:
        """An empty history under the setup's rules, and the command that opens it."""
        setup = read_setup(data)
        return cls(rule_set(setup.rules)), Create(as_data(setup), by=seats.GM)

    @property
    def seq(self) -> int:
        return self.battle.seq

    @property
    def head(self) -> str:
        return self.commits[-1].hash if self.commits else ""

    def adoptions(self) -> list[tuple[int, Adopt]]:
        """Where the log passed to another battle, and so to another dice key."""
        return [(commit.seq, commit.command) for commit in self.commits if isinstance(commit.command, Adopt)]

    # Reading

    def extend(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            commit = read_commit(self.rules, line, self.seq + 1, self.head)
            self.append(commit, self._fold(self.battle, commit.events))

    def append(self, commit: Commit, battle: Battle) -> None:
        """Take in the next commit, with the state that it leads to."""
        self.commits.append(commit)
        self._previous, self.battle = self.battle, battle
        self.unattended = self.unattended + 1 if commit.seat in seats.AUTOMATIC else 0
        if commit.commitment:
            self.promise = commit
        if isinstance(commit.command, Adopt):
            # Undoing an earlier change to the table would bring back the origin's table, and so undo this too.
            self._standing = [seq for seq in self._standing if not self.commit(seq).command.lasting]
        elif commit.seq > 1 and not isinstance(commit.command, Undo):
            self._standing.append(commit.seq)
        if undone := _undone(commit.events):
            self.voided.update(undone)
            self._standing = [seq for seq in self._standing if seq not in self.voided]
        # With a checkpoint at every undo, no seek has to fold one.
        if undone or commit.seq % CHECKPOINT_EVERY == 0:
            self._checkpoints[commit.seq] = battle

    def at(self, seq: int) -> Battle:
        """The battle as it was just after a commit."""
        if seq == self.seq:
            return self.battle
        if not 0 <= seq < self.seq:
            raise refusals.NO_SUCH_COMMIT(seq=seq)
        if seq == self._previous.seq:
            return self._previous
        start = next(n for n in range(seq, -1, -1) if n in self._checkpoints)
        battle = self._checkpoints[start]
        for commit in self.commits[start:seq]:
            battle = self._fold(battle, commit.events)
        return battle

    def commit(self, seq: int) -> Commit:
        if not 1 <= seq <= self.seq:
            raise refusals.NO_SUCH_COMMIT(seq=seq)
        return self.commits[seq - 1]

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        """Each commit past `after`, with the battle on either side of it."""
        battle = self.at(after)
        for commit in self.commits[after:until]:
            before = self._base(battle, _undone(commit.events))
            battle = self.battle if commit.seq == self.seq else self._fold(battle, commit.events)
            yield Step(before, commit, battle)

    def _base(self, before: Battle, undone: Sequence[int]) -> Battle:
        """The state to which the next commit's events apply."""
        if not undone:
            return before.but(seq=before.seq + 1)
        earlier = self.at(undone[0] - 1)
        if self.commit(undone[0]).command.lasting:  # It was the latest to stand, and is voided alone.
            return before.but(seq=before.seq + 1, table=earlier.table)
        return earlier.but(seq=before.seq + 1, table=before.table)

    def _fold(self, battle: Battle, events: Sequence[Event]) -> Battle:
        battle = self._base(battle, _undone(events))
        for event in events:
            battle = event.apply(battle)
        return battle

    # Writing

    def decide(self, command: Command, seat: str, dice: Dice, now: int) -> Play[Battle]:
        """What a command would do. It changes nothing."""
        authorise(self.battle, command, seat, now)
        for seq in _posts_named(command):
            if not has_words(self.commit(seq)):
                raise refusals.NO_POST(seq=seq)
        undone = self._to_void(command) if isinstance(command, Undo) else ()
        play = Play(self._base(self.battle, undone), dice)
        if undone:
            play.emit(CommitsVoided(undone))
            for id, holder in self._withdrawals(undone).items():
                roster.restore_seat(play, id, holder)
        if isinstance(command, Adopt):
            adopt(play, command, self.head)
        else:
            referee.decide(play, command, seat)
        clock.wind(play, self.battle, now)
        return play

    def draft(self, command: Command, seat: str, id: str, now: int, key: bytes) -> Draft:
        """The next commit, rolled with checkable dice under the battle's key."""
        now = max(now, self.commits[-1].at) if self.commits else now
        secret = secret_after(key, self.promise.prev) if self.promise else b""
        dice = SecretDice(secret, id)
        play = self.decide(command, seat, dice, now)
        promises = must_promise(command, play.battle, dice)
        commitment = commitment_to(secret_after(key, self.head)) if promises else None
        revealed = secret.hex() if dice.rolled else None
        commit = Commit(
            self.seq + 1, now, seat, id, command, tuple(play.events), self.head, revealed, commitment
        )
        return Draft(*seal(commit), play.battle)

    def _withdrawals(self, seqs: Sequence[int]) -> dict[str, str]:
        """Those who left the lobby in these commits, each with the seat that was the first to leave."""
        return {
            event.fighter: self.at(seq).table.seats[event.fighter]
            for seq in reversed(seqs)
            for event in self.commit(seq).events
            if isinstance(event, FighterWithdrew)
        }

    def _to_void(self, undo: Undo) -> tuple[int, ...]:
        to, standing = undo.to, self._standing
        if to is not None or undo.keep_table:
            standing = [seq for seq in standing if not self.commit(seq).command.lasting]
        if to is not None and self.commit(to).seq in self.voided:
            raise refusals.VOIDED(seq=to)
        undone = standing[-1:] if to is None else [seq for seq in standing if seq > to]
        if not undone:
            raise refusals.NOTHING_TO_UNDO()
        return tuple(undone)


def must_promise(command: Command, after: Battle, dice: SecretDice) -> bool:
    """Whether a commit publishes the hash of a new secret."""
    return dice.rolled or (isinstance(command, Create | Adopt) and not after.table_dice)


def has_words(commit: Commit) -> bool:
    return any(isinstance(event, Posted | ReasonGiven) for event in commit.events)


def _posts_named(command: Command) -> Sequence[int]:
    if isinstance(command, HidePost):
        return (command.seq,)
    return command.hide if isinstance(command, Adopt) else ()


def _undone(events: Sequence[Event]) -> tuple[int, ...]:
    return events[0].seqs if events and isinstance(events[0], CommitsVoided) else ()
