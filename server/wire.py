"""The sending side of a websocket. Frames go straight to the transport, so a send needs no task and no await."""

import asyncio
import struct
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, web

from ..domain.words import Lang, Refusal, say
from .protocol import RETRYABLE, Error

CLOSE_SECONDS = 2
STALL_SECONDS = 60

_encode = msgspec.json.Encoder().encode
_TEXT = 0x81  # A final text frame (RFC 6455, section 5.2).
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def framed(message: object) -> bytes:
    """A message as it goes down the wire. A server masks nothing, so the same bytes serve every socket."""
    body = _encode(message)
    if (size := len(body)) < 126:
        return _SHORT(_TEXT, size) + body
    return (_MEDIUM(_TEXT, 126, size) if size < 1 << 16 else _LONG(_TEXT, 127, size)) + body


class Wire:
    __slots__ = ("_protocol", "_request", "_ws")

    def __init__(self, request: web.Request, ws: web.WebSocketResponse) -> None:
        self._request, self._protocol, self._ws = request, request.protocol, ws

    def send(self, frames: bytes) -> bool:
        """Returns whether there is room for more."""
        transport = self._protocol.transport
        if transport is None or self._ws.closed or transport.is_closing():
            return False
        transport.write(frames)
        return not self._protocol.writing_paused

    async def drain(self) -> None:
        """Wait for room. Raises ConnectionError if there will be none."""
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._request.writer.drain()
        except TimeoutError:
            self.abort()
        transport = self._protocol.transport
        if transport is None or self._ws.closed or transport.is_closing():
            raise ConnectionResetError

    async def close(self, refusal: Refusal | None, lang: Lang) -> None:
        """Say why and close. With no refusal it is for a restart, and the client comes back and resumes."""
        code = WSCloseCode.SERVICE_RESTART
        if refusal:
            fatal = refusal.code not in RETRYABLE
            code = WSCloseCode.POLICY_VIOLATION if fatal else WSCloseCode.TRY_AGAIN_LATER
            self.send(framed(Error(refusal.code, say(refusal.phrase, lang), fatal)))
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._ws.close(code=code)
            return
        self.abort()

    def abort(self) -> None:
        """Only this frees a socket whose peer has stopped reading."""
        if transport := self._protocol.transport:
            transport.abort()
