"""A websocket. Frames go to the transport without aiohttp's writer, so a send needs no task and no await.

All that is sent in one turn of the event loop is written at its end, in one tight loop: a commit and its ack
share a system call, and the rules' code is not pushed out of the processor's caches between commands.
"""

import asyncio
import struct
import time
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec.json import encode

from ...domain.base.phrase import Lang, Refusal, say
from ..admission.send_buffers import SendBuffers, keep_kernel_buffer_small
from ..base.slices import SHARE
from ..protocol import RETRYABLE, Error

CLOSE_SECONDS = 2
STALL_SECONDS = 60
MOST_PENDING = 1 << 16
QUIET_SECONDS = 60
"""A peer that has said nothing for so long is pinged, and has as long again to answer."""

_TEXT = 0x81  # A final text frame (RFC 6455, section 5.2).
_PING = b"\x89\x00"
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def framed(message: object) -> bytes:
    """A message as it goes down the wire. A server masks nothing, so the same bytes serve every socket."""
    body = encode(message)
    if (size := len(body)) < 126:
        return _SHORT(_TEXT, size) + body
    return (_MEDIUM(_TEXT, 126, size) if size < 1 << 16 else _LONG(_TEXT, 127, size)) + body


_unflushed: dict[asyncio.AbstractEventLoop, list["Socket"]] = {}


def _flush_all(loop: asyncio.AbstractEventLoop) -> None:
    for socket in _unflushed.pop(loop):
        socket.flush()


class Socket:
    __slots__ = ("_full", "_heard", "_loop", "_note", "_pending", "_request", "_transport", "_ws")

    def __init__(self, request: web.Request, ws: web.WebSocketResponse, buffers: SendBuffers) -> None:
        self._request, self._transport, self._ws = request, request.transport, ws
        self._note = partial(buffers.note, SHARE.get().address)
        if self._transport:
            keep_kernel_buffer_small(self._transport)
        self._loop = asyncio.get_running_loop()
        self._pending, self._full = b"", False
        self._heard = time.monotonic()

    async def receive(self) -> str | bytes | None:
        """The next message, or None once the socket has closed."""
        while True:
            message = await self._ws.receive()
            self._heard = time.monotonic()
            if message.type is WSMsgType.TEXT or message.type is WSMsgType.BINARY:
                return message.data
            if message.type is WSMsgType.PING:
                with suppress(ConnectionError):
                    await self._ws.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                return None
            await asyncio.sleep(0)  # One read can hold thousands of these.

    def check_alive(self) -> None:
        """Call it at each heartbeat. aiohttp's own check would set a timer anew for every message."""
        quiet = time.monotonic() - self._heard
        if quiet > 2 * QUIET_SECONDS:
            self.abort()
        elif quiet > QUIET_SECONDS:
            self.send(_PING)

    def send(self, frames: bytes) -> bool:
        """Returns whether there is room for more."""
        if self._pending:
            self._pending += frames
        elif sockets := _unflushed.get(self._loop):
            self._pending = frames
            sockets.append(self)
        else:
            self._pending = frames
            _unflushed[self._loop] = [self]
            self._loop.call_soon(_flush_all, self._loop)
        return len(self._pending) < MOST_PENDING and not self._full

    def flush(self) -> None:
        frames, self._pending = self._pending, b""
        if (transport := self._transport) is None or transport.is_closing():
            self._full = True
        else:
            transport.write(frames)
            if waiting := transport.get_write_buffer_size():
                self._note(transport)
            self._full = waiting > MOST_PENDING

    async def drain(self) -> None:
        """Wait for room. Raises ConnectionError if there will be none."""
        self.flush()
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._request.writer.drain()
        except TimeoutError:
            self.abort()
        if self._transport is None or self._transport.is_closing():
            raise ConnectionResetError
        self._full = False

    async def close(self, refusal: Refusal | None, lang: Lang) -> None:
        """Say why and close. With no refusal it is for a restart, and the client comes back and resumes."""
        code = WSCloseCode.SERVICE_RESTART
        if refusal:
            fatal = refusal.code not in RETRYABLE
            code = WSCloseCode.POLICY_VIOLATION if fatal else WSCloseCode.TRY_AGAIN_LATER
            self.send(framed(Error(refusal.code, say(refusal.phrase, lang), fatal)))
        self.flush()
        self._transport = None  # Nothing may follow the closing frame.
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._ws.close(code=code)
            return
        self.abort()

    def abort(self) -> None:
        """Only this frees a socket whose peer has stopped reading."""
        if transport := self._request.transport:
            transport.abort()
