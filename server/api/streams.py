"""Bodies that are too long to hold: an answer that is written as it is made, and a file read by lines."""

import asyncio
import codecs
import io
import json
from collections.abc import AsyncIterator

from aiohttp import web

from ...domain.base.limits import MIB
from ...domain.base.phrase import Reason, Refusal
from ..admission.send_buffers import keep_kernel_buffer_small
from ..base import refusals
from ..base.slices import SHARE
from ..feeds.socket import STALL_SECONDS
from .requests import BODY_SECONDS, NODE, check_plain, reading_body

MAX_LINE = 8 * MIB
"""Parsing one line cannot be interrupted. No commit comes near this."""

NOT_TEXT = Reason("invalid", "An export is text in UTF-8 or UTF-16", "Экспорт — это текст в UTF-8 или UTF-16")
LONG_LINE = Reason(
    "too_large", "Line {line} is too long to be a commit", "Строка {line} слишком длинна для записи"
)


async def streamed(
    request: web.Request, chunks: AsyncIterator[bytes], headers: dict[str, str]
) -> web.StreamResponse:
    """A fault in the first chunk is refused as usual. A later one breaks the connection, so no file looks whole."""
    chunk = await anext(chunks)
    response = web.StreamResponse(headers={"Cache-Control": "no-store", **headers})
    if not (transport := request.transport):
        return response
    keep_kernel_buffer_small(transport)
    try:
        await response.prepare(request)
        while chunk is not None:
            request.app[NODE].send_buffers.note(SHARE.get().address, transport, len(chunk))
            async with asyncio.timeout(STALL_SECONDS):
                await response.write(chunk)
            chunk = await anext(chunks, None)
    except (Refusal, TimeoutError, ConnectionError):
        transport.abort()
    return response


async def lines_of(request: web.Request, most: int, seconds: float) -> AsyncIterator[list[str]]:
    """The lines that are not blank, as they come."""
    decoder, rest, count = None, "", 0
    async for chunk in _chunks(request, most, seconds):
        if not decoder:
            plain = codecs.getincrementaldecoder(json.detect_encoding(chunk))()
            decoder = io.IncrementalNewlineDecoder(plain, translate=True)
        try:
            *lines, last = (decoder.decode(chunk, final=not chunk) + ("" if chunk else "\n")).split("\n")
        except UnicodeError:
            raise NOT_TEXT() from None
        if len(rest) + len(lines[0] if lines else last) > MAX_LINE:
            raise LONG_LINE(line=count + 1)
        if lines:
            lines[0], rest = rest + lines[0], ""
        rest, count = rest + last, count + len(lines)
        yield list(filter(str.strip, lines))


async def _chunks(request: web.Request, most: int, seconds: float) -> AsyncIterator[bytes]:
    """The last is empty. The first has the four bytes that tell the encoding, if the body has."""
    check_plain(request, most)
    deadline, size, chunk = asyncio.get_running_loop().time() + seconds, 0, b"?"
    while chunk:
        if asyncio.get_running_loop().time() > deadline:
            raise refusals.TOO_SLOW(seconds=seconds)
        with reading_body(BODY_SECONDS):
            async with asyncio.timeout(BODY_SECONDS):
                chunk = await request.content.read(1 << 16)
                while 0 < size + len(chunk) < 4 and (more := await request.content.read(4)):
                    chunk += more
        if (size := size + len(chunk)) > most:
            raise refusals.TOO_LARGE(most=most // MIB)
        yield chunk
