"""A relay on loopback that can lose what a server sends, and cut its connections."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._writers = set()
        self._relays = set()
        self.refusing = False
        self.tamper = lambda data: data
        """Changes what the server sends. Returning None cuts the connection."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        scheme = "redis" if self._target.scheme == "unix" else "http"
        self.url = f"{scheme}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._relays)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    def once(self, marker, replacement):
        """Replace the first piece from the server that holds `marker`."""
        met = asyncio.Event()

        def tamper(data):
            if marker in data and not met.is_set():
                met.set()
                return replacement
            return data

        self.tamper = tamper
        return met

    async def _relay(self, reader, writer):
        self._relays.add(asyncio.current_task())
        ends = [writer]
        self._writers.add(writer)
        with suppress(OSError):
            if not self.refusing:
                far_reader, far_writer = await self._connect()
                ends.append(far_writer)
                self._writers.add(far_writer)
                await asyncio.gather(
                    self._pump(reader, far_writer, lambda data: data),
                    self._pump(far_reader, writer, lambda data: self.tamper(data)),
                )
        for end in ends:
            end.close()

    def _connect(self):
        if self._target.scheme == "unix":
            return asyncio.open_unix_connection(self._target.path)
        return asyncio.open_connection(self._target.hostname, self._target.port)

    async def _pump(self, reader, writer, change):
        with suppress(OSError):
            while (data := await reader.read(1 << 16)) and (data := change(data)) is not None:
                writer.write(data)
        writer.close()
