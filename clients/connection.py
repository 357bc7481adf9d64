"""The live feed of the Python client. It reconnects, resumes and resends by itself."""

import asyncio
import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self, get_args

import aiohttp
import msgspec

from ..domain.base.value import Value, tag_of
from ..server import protocol as wire
from .backoff import pauses
from .errors import Refused, Unreachable
from .transport import Transport

log = logging.getLogger(__name__)

_FRAMES = {tag_of(kind): kind for kind in get_args(wire.ServerFrame)}


class Status(Value):
    """The connection was lost, or is back."""

    connected: bool


Update = wire.Commit | wire.Offers | wire.Chat | wire.Viewers | Status


class _Unanswered(Value):
    id: str
    frame: bytes
    answer: asyncio.Future[int]


class _OutOfStep(Exception):
    """A commit went missing; resuming from the cursor brings it."""


class Connection:
    """Iterate over it for updates: each commit comes once and in order, whatever the network does.

    Get it from `Seat.connect`: the constructor is private.
    """

    view: wire.View
    """The latest view."""
    seat: str
    """The name of the seat, as the view's fighters have it."""

    def __init__(self, transport: Transport, path: str, hello: wire.Hello) -> None:
        self._session, self._url, self._hello = transport.session, transport.url + path, hello
        self._cursor, self._hash = hello.after, hello.hash
        self._ws: aiohttp.ClientWebSocketResponse | None = None
        self._updates: asyncio.Queue[Update | None] = asyncio.Queue()
        self._unanswered: list[_Unanswered] = []
        self._chat: set[str] = set()
        self._welcomed = asyncio.Event()
        self._failure: Exception | None = None
        self._pauses = pauses()
        self._waiting_out: str | None = None
        self._silence = 3 * wire.HEARTBEAT_SECONDS

    async def __aenter__(self) -> Self:
        """Connect. Only this first attempt fails fast: a wrong address should not look like a long wait."""
        self._task = asyncio.create_task(self._run())
        try:
            await self._welcomed.wait()
            if self._failure:
                raise self._failure
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        if (update := await self._updates.get()) is not None:
            return update
        self._updates.put_nowait(None)
        raise self._failure or StopAsyncIteration

    async def send(
        self,
        command: Mapping[str, Any],
        *,
        id: str | None = None,
        expect: int | None = None,
        prompt: int | None = None,
    ) -> int:
        """Make a move and return its commit's seq. It waits out any outage, and raises `Refused` on a no."""
        id = id or secrets.token_hex(16)
        frame = msgspec.json.encode(wire.Submission(id, command, expect, prompt))
        if len(frame) >= wire.MAX_FRAME:  # The server would close the socket at every resend.
            raise Refused("too_large", "A command may hold at most 1 MiB")
        waits = pauses()
        while True:
            try:
                return await self._ask(id, frame)
            except Refused as refusal:
                if refusal.code not in wire.RETRYABLE:
                    raise
                self._warn(refusal)
            await asyncio.sleep(next(waits))

    def _warn(self, refusal: Refused) -> None:
        """A wait has no end, so its cause is told: once, and again after a commit."""
        if refusal.message != self._waiting_out:
            self._waiting_out = refusal.message
            log.warning("%s", refusal.message)

    async def _ask(self, id: str, frame: bytes) -> int:
        if self._task.done():
            raise self._failure or Unreachable("The connection is closed")
        asked = _Unanswered(id, frame, asyncio.get_running_loop().create_future())
        self._unanswered.append(asked)
        try:
            await self._transmit(frame)
            return await asked.answer
        finally:
            self._unanswered.remove(asked)

    async def _transmit(self, frame: bytes) -> None:
        if self._ws:
            with suppress(ConnectionError):  # It goes again after the next welcome.
                await self._ws.send_frame(frame, aiohttp.WSMsgType.TEXT)

    async def _run(self) -> None:
        try:
            while True:
                await self._attempt()
                await asyncio.sleep(next(self._pauses))
        except Exception as error:
            self._failure = error
        finally:
            self._welcomed.set()
            self._updates.put_nowait(None)
            for asked in self._unanswered:
                if not asked.answer.done():
                    asked.answer.set_exception(self._failure or Unreachable("The connection is closed"))

    async def _attempt(self) -> None:
        """One socket's life. Raises only if another try would be pointless."""
        try:
            await self._follow()
        except Refused as refusal:
            if refusal.code not in wire.RETRYABLE or not self._welcomed.is_set():
                raise
            self._warn(refusal)
        except Unreachable:
            if not self._welcomed.is_set():
                raise
        except (aiohttp.ClientError, ConnectionError, TimeoutError, _OutOfStep) as error:
            if not self._welcomed.is_set():
                raise Unreachable(f"{self._url}: {error}") from error
        if self._ws:
            self._ws = None
            self._updates.put_nowait(Status(connected=False))

    async def _follow(self) -> None:
        timeout = aiohttp.ClientWSTimeout(ws_close=1)  # pyright: ignore[reportCallIssue]
        async with self._session.ws_connect(self._url, timeout=timeout, max_msg_size=0) as ws:
            await ws.send_frame(
                msgspec.json.encode(self._hello.but(after=self._cursor, hash=self._hash)),
                aiohttp.WSMsgType.TEXT,
            )
            while (message := await ws.receive(self._silence)).type == aiohttp.WSMsgType.TEXT:
                data = msgspec.json.decode(message.data)
                if kind := _FRAMES.get(data.get("type")):
                    await self._handle(ws, msgspec.convert(data, kind))
        raise ConnectionResetError("the server closed the socket")

    async def _handle(self, ws: aiohttp.ClientWebSocketResponse, frame: wire.ServerFrame) -> None:
        match frame:
            case wire.Welcome():
                await self._resume(ws, frame)
            case wire.Commit():
                self._advance(frame)
            case wire.Heartbeat():
                if frame.seq > (self._cursor or 0):
                    raise _OutOfStep
            case wire.Ack() | wire.Reject():
                self._settle(frame)
            case wire.Chat():
                # Each new socket is sent the whole chat again.
                news = [message for message in frame.messages if message.id not in self._chat]
                self._chat = {*self._chat, *(message.id for message in news)} - {*frame.removed}
                if news or frame.removed:
                    self._updates.put_nowait(frame.but(messages=news))
            case wire.Error():
                if frame.fatal:
                    raise Refused(frame.code, frame.message)
            case _:
                self._updates.put_nowait(frame)

    async def _resume(self, ws: aiohttp.ClientWebSocketResponse, welcome: wire.Welcome) -> None:
        self.view, self.seat = welcome.view, welcome.seat
        self._ws, self._pauses, self._silence = ws, pauses(), 3 * welcome.heartbeat
        if self._cursor in (None, welcome.seq):
            self._cursor, self._hash = welcome.seq, welcome.hash
        if self._welcomed.is_set():
            self._updates.put_nowait(Status(connected=True))
        self._welcomed.set()
        for asked in list(self._unanswered):
            await self._transmit(asked.frame)

    def _advance(self, commit: wire.Commit) -> None:
        if commit.seq - 1 != self._cursor:
            raise _OutOfStep
        self._cursor, self._hash, self._waiting_out = commit.seq, commit.hash, None
        if commit.view and commit.seq > self.view["seq"]:
            self.view = commit.view
        self._updates.put_nowait(commit)

    def _settle(self, answer: wire.Ack | wire.Reject) -> None:
        for asked in self._unanswered:
            if asked.id == answer.id and not asked.answer.done():
                if isinstance(answer, wire.Ack):
                    asked.answer.set_result(answer.seq)
                else:
                    asked.answer.set_exception(Refused(answer.code, answer.message))
