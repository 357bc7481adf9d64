"""A crowd in a process of its own. Usage: python -m bench.spectators URL_OF_FEED COUNT HELLO

It prints the time as it starts, as the last spectator gets the welcome, and as the last gets each commit.
A websocket library would spend more on a frame than the server does, and the figures would measure the library.
"""

import asyncio
import json
import os
import sys
import time
from collections import Counter
from urllib.parse import urlsplit

import uvloop

from .party import in_batches, read_frame

TEXT, PING, PONG = 0x81, 0x89, 0x8A
HANDSHAKE = (
    "GET {0.path} HTTP/1.1\r\nHost: {0.netloc}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Crowd:
    def __init__(self, url, size, hello):
        self.url, self.size, self.hello = urlsplit(url), size, json.dumps({"type": "hello", **hello}).encode()
        self._arrivals = Counter()

    async def join(self, _):
        loop = asyncio.get_running_loop()
        _, spectator = await loop.create_connection(lambda: Spectator(self), self.url.hostname, self.url.port)
        await spectator.welcomed.wait()

    def count(self, seq):
        self._arrivals[seq] += 1
        if self._arrivals[seq] == self.size:
            print(time.monotonic(), flush=True)


class Spectator(asyncio.Protocol):
    def __init__(self, crowd):
        self.welcomed = asyncio.Event()
        self._crowd, self._unread, self._upgraded, self._seq = crowd, b"", False, 0

    def connection_made(self, transport):
        self._transport = transport
        transport.write(HANDSHAKE.format(self._crowd.url).encode())

    def connection_lost(self, error):
        fail(f"lost the connection: {error or 'the server closed it'}")

    def data_received(self, data):
        self._unread += data
        if self._upgraded:
            while self._take_frame():
                pass
        elif self._unread.endswith(b"\r\n\r\n"):
            if not self._unread.startswith(b"HTTP/1.1 101"):
                fail(f"was refused: {self._unread}")
            self._unread, self._upgraded = b"", True
            self._send(TEXT, self._crowd.hello)

    def _send(self, kind, payload):
        """Up to 125 bytes, under a mask of zeros."""
        self._transport.write(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def _take_frame(self):
        data = self._unread
        if len(data) < 2:
            return False
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
        if len(data) < end:
            return False
        self._unread = data[end:]
        if data[0] == PING:
            self._send(PONG, data[start:end])
        elif data[0] == TEXT:
            self._hear(read_frame(data[start:end]))
        return True

    def _hear(self, frame):
        if frame.type == "commit" and frame.seq != self._seq + 1:
            fail(f"got commit {frame.seq} after {self._seq}")
        if frame.type in ("welcome", "commit"):
            self._seq = frame.seq
            self._crowd.count(frame.seq)
            self.welcomed.set()


def fail(what):
    """The loop would only log an exception from a callback."""
    print(f"A spectator {what}", file=sys.stderr, flush=True)
    os._exit(1)


async def main(url, size, hello):
    crowd = Crowd(url, int(size), json.loads(hello))
    print(time.monotonic(), flush=True)
    await in_batches(crowd.size, crowd.join, width=100)
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
