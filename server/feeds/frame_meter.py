"""Counting a websocket's frame while it comes in. aiohttp shows nothing of one until it is whole."""

import asyncio
from typing import cast

from ...domain.base.phrase import Refusal
from ..admission.quotas import Upload


class FrameMeter(asyncio.Protocol):
    """It stands between the transport and aiohttp."""

    __slots__ = ("_inner", "_transport", "_upload")

    def __init__(self, transport: asyncio.Transport, upload: Upload) -> None:
        self._transport, self._upload = transport, upload
        self._inner = cast(asyncio.Protocol, transport.get_protocol())
        transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        try:
            self._upload.grow(len(data))
        except Refusal:
            self._transport.abort()
        else:
            self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._upload.release()
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
