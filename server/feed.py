"""One websocket: a cursor into a battle's log, with a writer of its own so that it delays no other."""

import asyncio
import json
import re
import time
from collections import deque
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from ..domain.parsing import convert, read_json, unknown
from ..domain.seats import SPECTATOR
from ..domain.words import Lang, Refusal, language, say
from ..projections.view import view
from . import refusals
from .duties import now
from .hall import Hall
from .node import Node
from .presenter import encode
from .protocol import RETRYABLE, Ack, Chat, Error, Heartbeat, Hello, Reject, Submission, Viewers
from .vault import digest

HELLO_SECONDS = 30
CLOSE_SECONDS = 2
STALL_SECONDS = 60
MOST_QUEUED = 100
BACKLOG_BATCH = 50

_FIELD = re.compile(r'"(type|id)"\s*:\s*"([^"\\]{1,64})"')


async def serve_socket(node: Node, request: web.Request, ws: web.WebSocketResponse, lang: Lang) -> None:
    try:
        hello = await _hello(ws)
        lang = language(hello.lang) if hello.lang else lang
        feed = Feed(node, await node.fresh(request.match_info["id"]), request, ws, hello, lang)
    except Refusal as refusal:
        await _close(request, ws, refusal, lang)
    else:
        await feed.run()


async def _hello(ws: web.WebSocketResponse) -> Hello:
    with suppress(TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            message = await ws.receive()
        if message.type == WSMsgType.TEXT:
            frame = convert(read_json(message.data), dict[str, Any], "frame")
            if frame.get("type") == "hello":
                return convert(frame, Hello, "hello")
    raise refusals.HELLO_FIRST()


async def _close(
    request: web.Request, ws: web.WebSocketResponse, refusal: Refusal | None, lang: Lang
) -> None:
    """Say why and close. With no refusal it is for a restart, and the client comes back and resumes."""
    code = WSCloseCode.SERVICE_RESTART
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            if refusal:
                fatal = refusal.code not in RETRYABLE
                code = WSCloseCode.POLICY_VIOLATION if fatal else WSCloseCode.TRY_AGAIN_LATER
                await ws.send_frame(
                    encode(Error(refusal.code, say(refusal.phrase, lang), fatal)), WSMsgType.TEXT
                )
            await ws.close(code=code)
    except (TimeoutError, ConnectionError):
        _abort(request)


def _abort(request: web.Request) -> None:
    """Only this frees a socket whose peer has stopped reading."""
    if transport := request.transport:
        transport.abort()


class Feed:
    def __init__(
        self,
        node: Node,
        hall: Hall,
        request: web.Request,
        ws: web.WebSocketResponse,
        hello: Hello,
        lang: Lang,
    ) -> None:
        self._node, self._hall, self._request, self._ws, self._hello = node, hall, request, ws, hello
        self._lang: Lang = lang
        self._token = None if hello.token is None else digest(hello.token)
        self._seat = hall.room.seat(self._token)
        self._generation = hall.room.generation
        self._greeted = hall.room.history.battle
        self._cursor = self._greeted.seq if hello.after is None else hello.after
        if self._cursor > self._greeted.seq:
            raise refusals.CURSOR_AHEAD(after=self._cursor, seq=self._greeted.seq)
        self.is_spectator, self.wants_chat = self._seat == SPECTATOR, hello.chat
        self._outbox: deque[bytes] = deque()
        self._awake = asyncio.Event()
        self._drained = asyncio.Event()
        self._sending_since: float | None = None
        self._closing: asyncio.Task[None] | None = None
        self._answering = False
        self._offered = 0
        self._appraisal: asyncio.Task[dict[str, Any] | None] | None = None
        self._viewers: int | None = None
        self._chat_seen: set[str] = set()

    async def run(self) -> None:
        self._hall.enter(self)
        writer = asyncio.create_task(self._write())
        writer.add_done_callback(lambda _: self._drained.set())
        try:
            async for message in self._ws:
                if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    await self._receive(message.data)
                if len(self._outbox) >= MOST_QUEUED:  # Read no faster than the client takes its answers.
                    if writer.done():
                        break
                    self._drained.clear()
                    await self._drained.wait()
        finally:
            self._hall.leave(self)
            if self._appraisal:
                self._appraisal.cancel()
            writer.cancel()
            with suppress(asyncio.CancelledError):
                await writer
            if self._closing:
                await self._closing

    def wake(self) -> None:
        self._awake.set()

    def beat(self) -> None:
        if self._sending_since is not None and time.monotonic() - self._sending_since > STALL_SECONDS:
            _abort(self._request)
        else:
            self._queue(Heartbeat(self._hall.room.history.seq, now()))

    async def dismiss(self, refusal: Refusal | None = None) -> None:
        """Close in a task that outlives the writer, which is cancelled as soon as the reader sees the close."""
        self._closing = self._closing or asyncio.create_task(
            _close(self._request, self._ws, refusal, self._lang)
        )
        await asyncio.shield(self._closing)

    # Reading

    async def _receive(self, data: str | bytes) -> None:
        try:
            frame = convert(read_json(data), dict[str, Any], "frame")
            if frame.get("type") == "ping":
                self.beat()
            elif frame.get("type") == "command":
                await self._submit(convert(frame, Submission, "frame"))
            else:
                raise unknown("frame.type", frame.get("type"), ("command", "ping"))
        except Refusal as refusal:
            self._queue(_answer_to(data, refusal, self._lang))

    async def _submit(self, submission: Submission) -> None:
        self._node.limits.spend("command", self._token or self._request.remote)
        self._answering = True
        try:
            receipt = await self._hall.room.submit(self._token, submission)
        finally:
            self._answering = False
        self._queue(Ack(submission.id, receipt.seq, receipt.token))

    def _queue(self, frame: object) -> None:
        self._outbox.append(encode(frame))
        self.wake()

    # Writing

    async def _write(self) -> None:
        greeted = self._greeted
        welcome = {"type": "welcome", "seq": greeted.seq, "view": view(greeted), "seat": self._seat}
        try:
            await self._send(
                encode(welcome | {"now": now(), "heartbeat": self._node.settings.heartbeat_seconds})
            )
            while self._generation == self._hall.room.generation:
                self._awake.clear()
                if not await self._write_next():
                    await self._awake.wait()
            await self.dismiss()
        except Refusal as refusal:
            await self.dismiss(refusal)
        except ConnectionError:
            pass
        except Exception:
            _abort(self._request)  # A socket that is open but mute would look like a quiet battle.
            raise

    async def _write_next(self) -> bool:
        """Send what is most pressing, if anything. A commit goes before the ack that names it."""
        hall = self._hall
        try:
            hall.room.seat(self._token)
        except Refusal:
            while self._outbox:  # The ack of a GM who replaced their own link holds the new one.
                await self._send(self._outbox.popleft())
            if self._answering:
                return False
            raise
        if self._cursor < hall.room.history.seq:
            await self._send_commits()
        elif self._outbox:
            await self._send(self._outbox.popleft())
            if not self._outbox:
                self._drained.set()
        elif self.wants_chat and (frame := self._gallery_news()):
            await self._send(encode(frame))
        elif self._hello.offers and self._offered != self._cursor:
            return await self._send_offers()
        else:
            return False
        return True

    async def _send_offers(self) -> bool:
        """A large table's odds take seconds, so they are worked out aside and hold up no answer."""
        if self._appraisal is None:
            self._appraisal = asyncio.create_task(self._hall.presenter.offers(self._seat, self._lang))
            self._appraisal.add_done_callback(lambda _: self.wake())
        if not self._appraisal.done():
            return False
        sheet, self._appraisal = self._appraisal.result(), None
        if sheet and sheet["seq"] == self._cursor:
            self._offered = self._cursor
            await self._send(encode(sheet))
        return True

    async def _send_commits(self) -> None:
        presenter, narration = self._hall.presenter, self._lang if self._hello.narration else None
        if self._cursor >= self._greeted.seq:
            self._cursor += 1
            await self._send(presenter.frame(self._cursor, narration))
            return
        after, self._cursor = self._cursor, min(self._cursor + BACKLOG_BATCH, self._greeted.seq)
        for commit in presenter.commits(after, self._cursor, narration, views=self._hello.views):
            await self._send(encode(commit))
        await asyncio.sleep(0)  # A send yields only when the buffer is full.

    def _gallery_news(self) -> Chat | Viewers | None:
        gallery = self._hall.gallery
        if gallery.viewers != self._viewers:
            self._viewers = gallery.viewers
            return Viewers(gallery.viewers)
        messages, seen = gallery.messages(), self._chat_seen
        self._chat_seen = {message.id for message in messages}
        if seen == self._chat_seen:
            return None
        return Chat(
            [message for message in messages if message.id not in seen], sorted(seen - self._chat_seen)
        )

    async def _send(self, frame: bytes) -> None:
        self._sending_since = time.monotonic()
        await self._ws.send_frame(frame, WSMsgType.TEXT)
        self._sending_since = None


def _answer_to(data: str | bytes, refusal: Refusal, lang: Lang) -> Reject | Error:
    """A command gets its `reject` even if the frame is bad, as long as a lenient reading finds the id."""
    message = say(refusal.phrase, lang)
    with suppress(LookupError, TypeError):
        if (frame := _read_leniently(data))["type"] == "command":
            id = frame.get("id")
            return Reject(
                id.encode(errors="replace").decode() if isinstance(id, str) else None, refusal.code, message
            )
    return Error(refusal.code, message)


def _read_leniently(data: str | bytes) -> Any:
    text = data if isinstance(data, str) else data.decode(errors="replace")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):  # The frame's own keys most likely come before the command's.
        return dict(reversed(_FIELD.findall(text)))
