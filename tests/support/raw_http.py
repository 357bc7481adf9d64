"""HTTP as bytes, for what no client library would send."""

import asyncio
from contextlib import asynccontextmanager, suppress

from .nodes import PATIENCE


@asynccontextmanager
async def connection(node):
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    try:
        yield reader, writer
    finally:
        writer.close()
        with suppress(ConnectionError):
            await writer.wait_closed()


def head(method, target, headers):
    lines = [b"%b %b HTTP/1.1" % (method, target), *(b"%b: %b" % pair for pair in headers.items())]
    return b"\r\n".join(lines) + b"\r\n\r\n"


async def answer_from(reader):
    """The status and the body."""
    async with asyncio.timeout(PATIENCE):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).lower().splitlines()
        length = next((int(line[15:]) for line in lines if line.startswith(b"content-length:")), 0)
        return int(first.split()[1]), await reader.readexactly(length)


async def exchange(node, request):
    async with connection(node) as (reader, writer):
        writer.write(request)
        return await answer_from(reader)
