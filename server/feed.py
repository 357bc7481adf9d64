"""What one websocket is sent: a cursor into a battle's log.

`pump` writes all that is at hand, at once and without a task. Only a socket that has to wait, for its reader or
for an old stretch of the log, gets a task of its own, and so it delays no other.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

from ..domain.history import Step
from ..domain.seats import SPECTATOR
from ..domain.words import Lang, Refusal
from ..domain.work import Work
from ..projections.view import view
from .chronicle import CHAPTER
from .duties import now
from .hall import Hall
from .protocol import Chat, ChatMessage, Heartbeat, Hello, Offers, Viewers
from .slices import in_slices
from .wire import Wire, framed

log = logging.getLogger(__name__)

MOST_QUEUED = 100


class Feed:
    def __init__(self, hall: Hall, wire: Wire, hello: Hello, token: bytes | None, lang: Lang) -> None:
        self._hall, self._room, self._wire, self._hello, self._token = hall, hall.room, wire, hello, token
        self._lang: Lang = lang
        self._narration: Lang | None = lang if hello.narration else None
        self._seat = hall.room.seat(token)
        self.is_spectator, self.wants_chat = self._seat == SPECTATOR, hello.chat
        self._generation, self._greeted = hall.room.generation, hall.room.history.seq
        self._cursor = self._greeted if hello.after is None else hello.after
        self._beat = hall.beat
        self._answers: list[bytes] = []
        self._held = False
        """While a command is in flight: it must be answered before the socket is closed."""
        self._waiting: asyncio.Task[None] | None = None
        self._closing = False
        self._offered = 0
        self._appraisal: asyncio.Task[dict[str, Any] | None] | None = None
        self._viewers: int | None = None
        self._chat: list[ChatMessage] = []

    def start(self, heartbeat: float) -> None:
        history = self._room.history
        welcome = {"type": "welcome", "seq": history.seq, "view": view(history.battle), "hash": history.head}
        self._hall.enter(self)
        if self._send(framed(welcome | {"seat": self._seat, "now": now(), "heartbeat": heartbeat})):
            self.pump()

    async def finish(self) -> None:
        self._hall.leave(self)
        self._held = True
        if self._appraisal:
            self._appraisal.cancel()
        if waiting := self._waiting:
            if not self._closing:
                waiting.cancel()
            await asyncio.wait([waiting])

    def hold(self) -> None:
        self._held = True

    def answer(self, frame: object) -> bool:
        """Send it after the commits so far. False means that the client is not taking its answers."""
        self._answers.append(framed(frame))
        self._held = False
        self.pump()
        return len(self._answers) < MOST_QUEUED

    async def answered(self) -> bool:
        """Wait until the answers have gone, and say whether they did."""
        while self._answers and self._waiting and not self._waiting.done():
            await asyncio.wait([self._waiting])
        return not self._answers

    def heartbeat(self) -> None:
        self._beat = -1
        self.pump()

    def pump(self) -> None:
        if self._held or self._waiting:
            return
        try:
            self._pump()
        except Exception:  # One socket's fault must not keep a commit from the others.
            self._break()

    def _pump(self) -> None:
        hall, room = self._hall, self._room
        try:
            room.seat(self._token)
        except Refusal as refusal:
            return self._dismiss(refusal)
        if self._generation != room.generation:
            return self._dismiss(None)
        while self._cursor < room.history.seq:
            frame = self._cursor >= self._greeted and hall.frames.recent(self._cursor + 1, self._narration)
            if not frame:
                return self._wait(self._send_backlog)
            self._cursor += 1
            if not self._send(frame):
                return None
        if self._answers and not self._send(self._take_answers()):
            return None
        if hall.closed:
            return self._dismiss(hall.farewell)
        if (self._beat != hall.beat or self.wants_chat or self._hello.offers) and (extras := self._extras()):
            self._send(extras)
        return None

    def _send(self, frames: bytes) -> bool:
        if self._wire.send(frames):
            return True
        self._wait(self._wire.drain)
        return False

    def _take_answers(self) -> bytes:
        answers, self._answers = self._answers, []
        return b"".join(answers)

    # Waiting

    def _wait(self, work: Callable[[], Awaitable[None]]) -> None:
        self._waiting = asyncio.create_task(self._resume_after(work))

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
        steps = iter(await self._room.steps(self._cursor, self._cursor + CHAPTER - self._cursor % CHAPTER))
        while await in_slices(self._sending(steps)):
            await self._wire.drain()

    def _sending(self, steps: Iterator[Step]) -> Work[bool]:
        """Returns whether it stopped for want of room."""
        for step in steps:
            self._room.seat(self._token)
            if self._generation != self._room.generation:
                break
            self._cursor += 1
            views = self._hello.views or self._cursor > self._greeted
            if not self._wire.send(framed(self._hall.frames.commit(step, self._narration, views=views))):
                return True
            yield
        return False

    def _dismiss(self, refusal: Refusal | None) -> None:
        if self._answers:  # The ack of a GM who replaced their own link holds the new one.
            self._wire.send(self._take_answers())
        self._closing = True
        self._wait(partial(self._wire.close, refusal, self._lang))

    def _break(self) -> None:
        log.exception("A feed failed", extra={"battle": self._room.id})
        self._wire.abort()  # A socket that is open but mute would look like a quiet battle.

    # What is not in the log

    def _extras(self) -> bytes:
        news: list[object] = []
        if self._beat != self._hall.beat:
            self._beat = self._hall.beat
            self._wire.check_pulse()
            news.append(Heartbeat(self._cursor, now()))
        if self.wants_chat:
            news += self._gallery_news()
        if self._hello.offers and self._offered != self._cursor and (offers := self._offers()):
            self._offered = self._cursor
            news.append(offers)
        return b"".join(map(framed, news))

    def _offers(self) -> object:
        """A large table's odds take a while, so they are worked out aside and hold up no answer."""
        if self.is_spectator:
            return Offers(self._cursor, [], [])
        if self._appraisal:
            if not self._appraisal.done():
                return None
            sheet, self._appraisal = self._appraisal.result(), None
            if sheet and sheet["seq"] == self._cursor:
                return sheet
        self._appraisal = asyncio.create_task(self._hall.presenter.offers(self._seat, self._lang))
        self._appraisal.add_done_callback(lambda _: self.pump())
        return None

    def _gallery_news(self) -> list[Chat | Viewers]:
        gallery = self._hall.gallery
        news: list[Chat | Viewers] = []
        if gallery.viewers != self._viewers:
            self._viewers = gallery.viewers
            news.append(Viewers(gallery.viewers))
        if (messages := gallery.messages()) is not self._chat:
            seen, kept = ({message.id for message in chat} for chat in (self._chat, messages))
            self._chat = messages
            if seen != kept:
                news.append(Chat([one for one in messages if one.id not in seen], sorted(seen - kept)))
        return news
