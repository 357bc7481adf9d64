"""What one websocket is sent: a cursor into a battle's log.

`pump` writes all that is at hand, at once and without a task. Only a socket that has to wait, for its reader or
for an old stretch of the log, gets a task of its own, and so it delays no other.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from functools import partial
from typing import Any

from ...domain.base.phrase import Lang, Refusal
from ...domain.base.work import Work
from ...domain.log.commit import Step
from ...domain.model.seats import SPECTATOR
from ...projections.view import view
from ..battles.cursor import Cursor
from ..clock import now
from ..protocol import Hello
from ..slices import SHARE
from .hall import Hall
from .news import Place
from .wire import Wire, framed

log = logging.getLogger(__name__)

MOST_QUEUED = 100
BATCH = 256 * 1024


class Feed:
    def __init__(self, hall: Hall, wire: Wire, hello: Hello, token: bytes | None, lang: Lang) -> None:
        room = hall.room
        self._hall, self._room, self._desk, self._wire = hall, room, hall.newsdesk, wire
        self._lang: Lang = lang
        self.address = SHARE.get().address
        self._seat, self._greeted, self._views = room.seat(token), room.history.seq, hello.views
        self.is_spectator, self.wants_chat = self._seat == SPECTATOR, hello.chat
        self._has_offers = hello.offers and not self.is_spectator
        seq = self._greeted if hello.after is None else hello.after
        narration = lang if hello.narration else None
        self._place = Place(
            narration, hello.chat, hello.offers and not token, room.generation, seq, self._desk.beat
        )
        self._token, self._offered = token, 0
        self._answers: tuple[bytes, ...] = ()
        self._held = False
        """While a command is in flight: it must be answered before the socket is closed."""
        self._waiting: asyncio.Task[None] | None = None
        self._closing = False
        self._context = copy_context()
        """Its tasks work in its own address's share, whoever wakes it."""
        self._appraisal: asyncio.Task[dict[str, Any] | None] | None = None

    def start(self, heartbeat: float) -> None:
        history = self._room.history
        shown = view(history.battle, self._place.narration)
        welcome = {"type": "welcome", "seq": history.seq, "view": shown, "hash": history.head}
        self._hall.enter(self)
        self._wire.send(framed(welcome | {"seat": self._seat, "now": now(), "heartbeat": heartbeat}))
        self.pump()

    async def finish(self) -> None:
        self._hall.leave(self)
        self._held = True
        if self._appraisal:
            self._appraisal.cancel()
        while (waiting := self._waiting) and not waiting.done():
            if not self._closing:
                waiting.cancel()
            await asyncio.wait([waiting])

    def hold(self) -> None:
        self._held = True

    def answer(self, frame: object) -> bool:
        """Send it after the commits so far. False means that the client is not taking its answers."""
        self._answers += (framed(frame),)
        self._held = False
        self.pump()
        return len(self._answers) < MOST_QUEUED

    async def answered(self) -> bool:
        """Wait until the answers have gone, and say whether they did."""
        while self._answers and self._waiting and not self._waiting.done():
            await asyncio.wait([self._waiting])
        return not self._answers

    def heartbeat(self) -> None:
        self._place = self._place.but(beat=-1)
        self.pump()

    def pump(self) -> None:
        if self._held or self._waiting:
            return
        place = self._place
        try:
            news = self._desk.told.get(place) or (place.seq >= self._greeted and self._desk.tell(place))
            if not news:
                self._wait(self._send_backlog)
                return
            if self._token or news.private:
                self._room.seat(self._token)
            self._place, frames = news.place, news.frames
            if place.beat != news.place.beat:
                self._wire.check_pulse()
            if self._answers:
                frames += self._take_answers()
            if self._has_offers:
                frames += self._offers()
            if frames and not self._wire.send(frames):
                self._wait(self._wire.drain)
            elif self._hall.closed:
                self._dismiss(self._hall.farewell)
        except Refusal as refusal:
            self._dismiss(refusal)
        except Exception:  # One socket's fault must not keep a commit from the others.
            self._break()

    def _take_answers(self) -> bytes:
        answers, self._answers = self._answers, ()
        return b"".join(answers)

    def _offers(self) -> bytes:
        """A large table's odds take a while, so they are worked out aside and hold up no answer."""
        seq = self._place.seq
        if self._offered == seq or (self._appraisal and not self._appraisal.done()):
            return b""
        sheet, self._appraisal = self._appraisal and self._appraisal.result(), None
        if sheet and sheet["seq"] == seq:
            self._offered = seq
            return framed(sheet)
        self._appraisal = asyncio.create_task(
            self._hall.presenter.offers(self._seat, self._lang), context=self._context
        )
        self._appraisal.add_done_callback(lambda _: self.pump())
        return b""

    # Waiting

    def _wait(self, work: Callable[[], Awaitable[None]]) -> None:
        self._waiting = asyncio.create_task(self._resume_after(work), context=self._context)

    async def _resume_after(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Refusal as refusal:
            self._dismiss(refusal)
        except ConnectionError:
            pass
        except Exception:
            self._break()
        else:
            if not self._closing:
                self._waiting = None
                self.pump()

    async def _send_backlog(self) -> None:
        if self._place.generation != self._room.generation or self._hall.closed:
            self._dismiss(self._hall.farewell)
            return
        batch, generation = list[bytes](), self._place.generation
        cursor = Cursor(self._room, self._place.seq, self._room.history.seq)
        await cursor.read(
            partial(self._framing, batch), lambda: sum(map(len, batch)) > BATCH or len(batch) > 99
        )
        self._room.seat(self._token)
        if generation == self._room.generation:
            self._place = self._place.but(seq=cursor.seq)
            has_room = self._wire.send(b"".join(batch))
            del batch, cursor  # Only what the budget counts may wait for the reader.
            if not has_room:
                await self._wire.drain()

    def _framing(self, batch: list[bytes], step: Step) -> Work[None]:
        frames, narration = self._hall.frames, self._place.narration
        viewer = self._room.vault.viewer(self._room.seat(self._token))
        if self._views or step.commit.seq > self._greeted:
            batch.append(frames.with_view(step, viewer, narration))
        else:
            batch.append(framed(frames.commit(step, viewer, narration, views=False)))
        yield

    def _dismiss(self, refusal: Refusal | None) -> None:
        if self._answers:  # The ack of a GM who replaced their own link holds the new one.
            self._wire.send(self._take_answers())
        self._closing = True
        self._wait(partial(self._wire.close, refusal, self._lang))

    def _break(self) -> None:
        log.exception("A feed failed", extra={"battle": self._room.id})
        self._wire.abort()  # A socket that is open but mute would look like a quiet battle.
