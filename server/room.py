"""One battle on one node: a cache of its log, and the way of a command into it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from ..domain import refusals as shared
from ..domain import seats
from ..domain.codec import read_command
from ..domain.events import FighterApplied, LinkReissued
from ..domain.history import Draft, History
from ..domain.value import Value
from ..domain.words import Refusal
from . import refusals
from .agenda import Agenda, Appointment
from .directory import Directory
from .duties import Duty, next_duty, now
from .notices.outbox import Look, Outbox
from .protocol import Receipt, Submission
from .store import PAGE, Basis, Store
from .vault import Vault, digest, new_token, push_field, token_field


class Watcher(Protocol):
    def wake(self) -> None: ...


class Services(Value):
    """What all of a node's rooms share."""

    store: Store
    agenda: Agenda
    directory: Directory
    bot_pause: int
    remind: Callable[[Appointment], None]


class Rewound(Exception):
    """Redis no longer holds the log that this room cached, as after a restore from a backup."""


class Room:
    def __init__(self, id: str, history: History, vault: Vault, services: Services) -> None:
        self.id = id
        self.history = history
        self.vault = vault
        self.watchers: set[Watcher] = set()
        self.generation = 0
        """Rises when the cached log is thrown away, which voids every cursor into it."""
        self._services = services
        self._lock = asyncio.Lock()

    @classmethod
    async def load(cls, id: str, services: Services) -> "Room":
        return cls(id, *await _load(id, services.store), services)

    @property
    def store(self) -> Store:
        return self._services.store

    # Seats

    def seat(self, token_digest: bytes | None) -> str:
        """The caller's seat, if they may see the battle."""
        seat = self.vault.seat_of(token_digest)
        if seat is None:
            raise refusals.BAD_TOKEN()
        battle = self.history.battle
        if battle.table.visibility == "private" and seat not in (
            seats.GM,
            seats.INVITED,
            *battle.seats_in_use(),
        ):
            raise refusals.PRIVATE()
        return seat

    # Reading

    async def refresh(self, *, unless_at: int | None = None) -> None:
        """Catch up with Redis, unless commit `unless_at` turns out to be here already."""
        async with self._lock:
            if unless_at is None or unless_at > self.history.seq:
                await self._catch_up()

    def wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.wake()

    async def _catch_up(self) -> None:
        store, before = self._services.store, (self.history.head, self.vault.revision)
        try:
            if await _extend(self.id, store, self.history) != self.vault.revision:
                self.vault = Vault(await store.secrets(self.id))
        except Rewound:
            self.generation += 1
            self.wake_watchers()
            self.history, self.vault = await _load(self.id, store)
        finally:
            if (self.history.head, self.vault.revision) != before:
                self.wake_watchers()

    # Writing

    async def submit(self, token_digest: bytes | None, submission: Submission) -> Receipt:
        if token_digest is None:
            raise shared.WATCHING()
        async with self._lock:
            if self.vault.seat_of(token_digest) is None:
                await self._catch_up()  # Another node may have issued it a moment ago.
            return await self._commit(lambda: self.seat(token_digest), submission)

    async def submit_as(self, seat: str, submission: Submission) -> Receipt:
        """A command of the server's own."""
        async with self._lock:
            return await self._commit(lambda: seat, submission)

    async def _commit(self, seat_now: Callable[[], str], submission: Submission) -> Receipt:
        """Decide and append; if another node got there first, catch up and decide again."""
        store = self._services.store
        while True:
            seat, basis = seat_now(), Basis(self.history.seq, self.history.head, self.vault.revision)
            try:
                draft = self._draft(seat, submission)
                token, secrets = self._issue(draft, submission)
            except Refusal:
                # It may be a repeat of an accepted command, or be refused only by our stale cache.
                status, seq = await store.append(self.id, seat, submission.id, basis, b"", {})
                if status == "current":
                    raise
            else:
                appointment = await self.write_hints(draft)
                status, seq = await store.append(self.id, seat, submission.id, basis, draft.line, secrets)
                if status == "stored":
                    await self._adopt(draft, secrets, appointment)
                    return Receipt(seq, token)
            if status == "behind" or seq > self.history.seq:
                await self._catch_up()
            if status == "repeated":
                return Receipt(seq)

    async def write_hints(self, draft: Draft) -> Appointment | None:
        """The indexes lie outside the battle's slot, so they are written first: a spare hint does no harm."""
        await self._services.directory.note(self.id, draft)
        if self.vault.has_addresses:
            await Outbox(self.store).add({Look(self.id, draft.commit.seq, draft.commit.at): now()})
        if appointment := self.appointment(draft):
            await self._services.agenda.add(appointment)
        return appointment

    def _draft(self, seat: str, submission: Submission) -> Draft:
        battle = self.history.battle
        command = read_command(battle.rules, submission.command)
        if submission.expect not in (None, battle.seq) or submission.prompt not in (None, battle.prompt):
            raise refusals.STALE(seq=battle.seq)
        return self.history.draft(command, seat, submission.id, now(), self.vault.key)

    def _issue(self, draft: Draft, submission: Submission) -> tuple[str | None, dict[str, bytes]]:
        """The token that a commit brings into being, if any, and how it is stored."""
        is_guest = draft.commit.seat == seats.INVITED
        for event in draft.commit.events:
            if isinstance(event, LinkReissued) or (isinstance(event, FighterApplied) and is_guest):
                token = submission.new_token or new_token()
                if self.vault.seat_of(digest(token)):
                    raise refusals.TOKEN_IN_USE()
                secrets = {token_field(event.seat): digest(token)}
                if self.vault.field(push_field(event.seat)):  # Whoever had the old link subscribed by it.
                    secrets[push_field(event.seat)] = b""
                return token, secrets
        return None, {}

    async def _adopt(self, draft: Draft, secrets: dict[str, bytes], appointment: Appointment | None) -> None:
        outdated = self.appointment()
        self.history.append(draft.commit, draft.battle)
        if secrets:
            self.vault = self.vault.updated(secrets)
        self.wake_watchers()
        if appointment:
            self._services.remind(appointment)
        if outdated:
            with suppress(Refusal):  # Left behind, it costs one needless look.
                await self._services.agenda.remove(outdated)

    # Duties

    def duty(self, draft: Draft | None = None) -> Duty | None:
        """What the server must do next: now, or once `draft` is stored."""
        battle, commit = (
            (draft.battle, draft.commit) if draft else (self.history.battle, self.history.commits[-1])
        )
        return next_duty(battle, self.vault, commit.at, self._services.bot_pause)

    def appointment(self, draft: Draft | None = None) -> Appointment | None:
        duty = self.duty(draft)
        return duty and Appointment(self.id, draft.commit.seq if draft else self.history.seq, duty.due)


async def read_history(id: str, store: Store) -> History | None:
    """A battle's whole log, or None if it has none."""
    lines, _ = await store.read(id, 1)
    if not lines:
        return None
    history = History.load(lines)
    while len(lines) == PAGE:
        lines, _ = await store.read(id, history.seq + 1)
        history.extend(lines)
    return history


async def _load(id: str, store: Store) -> tuple[History, Vault]:
    if not (history := await read_history(id, store)):
        raise refusals.UNKNOWN_BATTLE()
    # Read last, the secrets are never older than the log: no link that the log has ended still works.
    return history, Vault(await store.secrets(id))


async def _extend(id: str, store: Store, history: History) -> int:
    """Fold what Redis has beyond `history`, and return the revision of the secrets."""
    while True:
        lines, revision = await store.read(id, history.seq)
        if not lines or not lines[0].endswith(b'%b"}' % history.head.encode()):
            raise Rewound
        history.extend(lines[1:])
        if len(lines) < PAGE:
            return revision
