"""One battle on one node: a cache of the end of its log, and the way of a command into it."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Self, TypeVar

from ...domain.base.phrase import Refusal
from ...domain.base.value import Value
from ...domain.engine.codec import read_command
from ...domain.log.commit import NOT_FOR_US, Commit, stored_form
from ...domain.log.draft import Draft, draft_commit
from ...domain.log.history import Forgotten, History
from ...domain.log.posts import without_words
from ...domain.model import refusals as shared
from ...domain.model.commands import Command, ErasePost
from .. import metrics, refusals
from ..archive.archive import Archive
from ..chores import Chores
from ..clock import now
from ..notices.outbox import Look, Outbox
from ..protocol import RETRYABLE, Receipt, Submission
from ..slices import SHARE, promptly
from ..slots import Slots
from ..storage.scrubbing import book_scrub
from ..storage.staging import stage_log_with
from ..storage.store import Basis, Erasure, Store, Write
from . import access
from .agenda import Agenda, Appointment
from .budget import Budget
from .duties import Duty, next_duty
from .log_reader import LogReader, Rewound, further_back, snapshot_due
from .secret_links import refuse_secret_links
from .vault import Vault

T = TypeVar("T")

MOST_ATTEMPTS = 100
"""A command that keeps losing to another node lets go of the room, and its client sends it again."""

_OUTCOMES = {name: metrics.COMMANDS.labels(name) for name in ("stored", "repeated", "refused", "unavailable")}


class Services(Value):
    """What all of a node's rooms share."""

    store: Store
    agenda: Agenda
    archive: Archive
    chores: Chores
    budget: Budget
    reading: Slots
    bot_pause: int
    remind: Callable[[Appointment], None]
    evict: Callable[["Room", Refusal], None]


class Room:
    def __init__(self, id: str, history: History, vault: Vault, services: Services) -> None:
        self.id, self.history, self.vault, self.store = id, history, vault, services.store
        self.log, self.reading = LogReader(services.store, id), services.reading
        self.payer: str | None = None
        """The address of the latest person to send a command here, who answers for what the server does next."""
        self.wake: Callable[[], None] = lambda: None
        """Called after every change."""
        self.generation = 0
        """Rises when the cached log turns out to have been replaced, which voids every cursor into it."""
        self._services = services
        self._lock = asyncio.Lock()
        self._refreshes = self._refreshed = 0

    @classmethod
    async def load(cls, id: str, services: Services) -> Self:
        return cls(id, *await _load(id, services.store, None), services)

    # Seats

    def seat(self, token_digest: bytes | None) -> str:
        """The caller's seat, if they may see the battle."""
        seat = self.vault.seat_of(token_digest)
        if seat is None:
            raise refusals.BAD_TOKEN()
        access.check_reading(self.history.battle, seat)
        return seat

    # Reading

    async def refresh(self, *, unless_at: int | None = None) -> None:
        """Catch up with Redis, unless commit `unless_at` turns out to be here already.

        A reading that began after this call will do, so a crowd that arrives at once shares one.
        """
        asked = self._refreshes = self._refreshes + 1
        async with self._lock:
            if asked > self._refreshed and (unless_at is None or unless_at > self.history.seq):
                served = self._refreshes
                await self._catch_up()
                self._refreshed = served

    async def recall(self, read: Callable[[History], T]) -> T:
        """Read the history, reaching as far back from its end as that takes."""
        while True:
            try:
                return read(self.history)
            except Forgotten as gap:
                async with self._lock:
                    await self._reload(gap.seq)

    async def _commit(self, seq: int) -> Commit:
        """Its words may be missing."""
        if seq > self.history.start:
            return self.history.commit(seq)
        async with self.reading.held():
            return (await self.log.load(seq - 1, seq)).commit(seq)

    async def check_seen(self, seq: int, hash: str | None) -> None:
        """Refuse a client that has seen a commit which this log does not hold."""
        history, generation = self.history, self.generation
        if seq > history.seq:
            refusal = refusals.CURSOR_AHEAD(after=seq, seq=history.seq)
        elif hash is None or hash == (await self._commit(seq)).hash:
            if generation != self.generation:
                raise refusals.UNAVAILABLE()
            return
        else:
            refusal = refusals.CURSOR_ASTRAY(after=seq)
        await self.store.confirm(self.id, 0, b"")  # It may be this primary that is behind, if it was deposed.
        raise refusal

    async def _catch_up(self) -> None:
        before = self.history.head, self.vault.revision
        try:
            await self.log.extend(self.history, heed=self._renew_vault)
        except Rewound:
            await self._reload(self.history.seq - 1)
        except Forgotten as gap:
            await self._reload(further_back(self.history, gap))
        except Refusal as refusal:
            if refusal.code in NOT_FOR_US:  # A newer node has moved it on, and its sockets must be told.
                self._services.evict(self, refusal)
            raise
        finally:
            if (self.history.head, self.vault.revision) != before:
                self.wake()
                self.history.trim()

    async def _renew_vault(self, revision: int) -> None:
        """The secrets come before the commits, or a link that those have ended would be shown them."""
        if revision != self.vault.revision:
            self.vault = Vault(await self.store.secrets(self.id))

    async def _reload(self, since: int) -> None:
        old = self.history
        try:
            self.history, self.vault = await _load(self.id, self.store, min(since, old.seq - 1))
        except Refusal as refusal:
            if refusal.code not in RETRYABLE:  # It has been deleted, or damaged.
                self._services.evict(self, refusal)
            raise
        if self.history.seq < old.seq or self.history.commit(old.seq).hash != old.head:
            self.generation += 1
        self.wake()

    def trim(self) -> None:
        """The rest can be read again, but a command on its way may need it now."""
        if not self._lock.locked():
            self.history.trim()

    @property
    def weight(self) -> int:
        """Roughly the stored size of what it holds: the state, and the commits since its snapshot."""
        return self.history.saved.size + self.history.size - self.history.saved.at

    # Writing

    async def submit(self, sender: bytes | str | None, submission: Submission) -> Receipt:
        """`sender` is the digest of a token, or one of the server's own seats."""
        if sender is None:
            raise shared.WATCHING()
        async with self._lock:
            try:
                if isinstance(sender, bytes) and self.vault.seat_of(sender) is None:
                    await self._catch_up()  # Another node may have issued it a moment ago.
                for _ in range(MOST_ATTEMPTS):
                    if receipt := await self._attempt(sender, submission):
                        return receipt
                    metrics.CONFLICTS.inc()
                raise refusals.UNAVAILABLE()
            except Refusal as refusal:
                _OUTCOMES["unavailable" if refusal.code in RETRYABLE else "refused"].inc()
                raise

    async def _attempt(self, sender: bytes | str, submission: Submission) -> Receipt | None:
        """Decide and append. None means that the cache was not good enough, and is now."""
        seat = self.vault.seat_of(sender) if isinstance(sender, bytes) else sender
        if seat is None:
            raise refusals.BAD_TOKEN()
        basis = Basis(self.history.seq, self.history.head, self.vault.revision)
        try:
            if isinstance(sender, bytes):
                access.check_sending(self.history.battle, seat, submission.command)
            draft = await promptly(partial(self._draft, seat, submission))
            if isinstance(sender, bytes):
                await refuse_secret_links(self.store, self.vault, submission.command)
            token, fields = access.links_changed(self.history.battle, draft, self.vault, submission.new_token)
            cost = self._check_cost(draft, is_automatic=isinstance(sender, str))
        except Forgotten as gap:
            return await self._reload(gap.seq)
        except Refusal:
            # It may be a repeat of an accepted command, or be refused only by our stale cache.
            status, seq = await self.store.append(self.id, seat, submission.id, basis)
            if status == "current":
                raise
        else:
            erased = command.seq if isinstance(command := draft.commit.command, ErasePost) else None
            with self._services.budget.capacity.erasing() if erased else nullcontext():
                erasure = await self._erasure(erased) if erased else None
                appointment = await self.write_hints(draft)
                try:
                    write = Write(draft.stored, fields, erasure)
                    status, seq = await self.store.append(self.id, seat, submission.id, basis, write)
                except Refusal:  # It may be stored all the same, and its notice has been passed over.
                    self._services.chores.start(("refresh", self.id), self.refresh)
                    raise
            if status == "stored":
                self.payer = SHARE.get().address if isinstance(sender, bytes) else self.payer
                self._services.budget.charge(self.payer, cost)
                self._adopt(draft, fields, appointment)
                _OUTCOMES["stored"].inc()
                return Receipt(seq, token)
        await self._catch_up()  # After a repeat too: only so do we know that the replicas have it.
        if status == "repeated":
            if self.store.replicas and not await self._holds(seq, submission.id):
                raise refusals.UNAVAILABLE()  # A deposed primary answered, and its successor never got it.
            _OUTCOMES["repeated"].inc()
            return Receipt(seq)
        return None

    async def _holds(self, seq: int, id: str) -> bool:
        return seq <= self.history.seq and id == (await self._commit(seq)).id

    async def write_hints(self, draft: Draft) -> Appointment | None:
        """The indexes lie outside the battle's slot, so they are written first: a spare hint does no harm."""
        await self._services.archive.note(self.id, draft)
        if self.vault.has_addresses:
            await Outbox(self.store).add({Look(self.id, draft.commit.seq, draft.commit.at): now()})
        if appointment := self.appointment(draft):
            await self._services.agenda.add(appointment)
        return appointment

    def _draft(self, seat: str, submission: Submission) -> Draft:
        battle, command = self.history.battle, submission.command
        if not isinstance(command, Command):  # The server's own need no reading.
            command = read_command(battle.rules, command)
        if submission.expect not in (None, battle.seq) or submission.prompt not in (None, battle.prompt):
            raise refusals.STALE(seq=battle.seq)
        return draft_commit(
            self.history, command, seat, submission.id, now(), self.vault.key, secrets.token_bytes(16)
        )

    def _check_cost(self, draft: Draft, *, is_automatic: bool) -> int:
        """The bytes that it will store."""
        budget, cost = self._services.budget, draft.stored.size
        if not isinstance(draft.commit.command, ErasePost):
            budget.check(None if is_automatic else SHARE.get().address, cost)
        elif draft.battle.format == 1:  # The whole log is written again.
            budget.check_address(SHARE.get().address, cost := self.history.size)
        return cost

    async def _erasure(self, seq: int) -> Erasure:
        left, log = stored_form(without_words(self.history.commit(seq))), None
        if not left.parts:
            log = await stage_log_with(self.store, self.id, self.history.seq, seq, left.line)
        await book_scrub(self.store, self.id)
        return Erasure(seq, left.parts, log)

    def _adopt(self, draft: Draft, fields: dict[str, bytes], appointment: Appointment | None) -> None:
        services, outdated = self._services, self.appointment()
        self.history.append(draft.commit, draft.battle, draft.stored.size)
        if fields:
            self.vault = self.vault.updated(fields)
        self.wake()
        if appointment:
            services.remind(appointment)
        if outdated:  # Left behind, it would cost one needless look.
            services.chores.start(("cancel", outdated), partial(services.agenda.remove, outdated))
        if stored := snapshot_due(self.history):
            seq = self.history.seq
            services.chores.start(("snapshot", self.id, seq), partial(self.log.keep, seq, stored))
        self.history.trim()

    # Duties

    def duty(self, draft: Draft | None = None) -> Duty | None:
        """What the server must do next: now, or once `draft` is stored."""
        battle, at = (draft.battle, draft.commit.at) if draft else (self.history.battle, self.history.time)
        return next_duty(battle, self.vault, at, self._services.bot_pause, is_stored=not draft)

    def appointment(self, draft: Draft | None = None) -> Appointment | None:
        duty = self.duty(draft)
        return duty and Appointment(self.id, draft.commit.seq if draft else self.history.seq, duty.due)


async def _load(id: str, store: Store, since: int | None) -> tuple[History, Vault]:
    history = await LogReader(store, id).load(since)
    metrics.LOADS.inc()
    # Read last, the secrets are never older than the log: no link that the log has ended still works.
    return history, Vault(await store.secrets(id))
