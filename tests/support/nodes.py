"""Servers on loopback, and plain HTTP and websocket access to them that owes nothing to our client."""

import asyncio
import uuid
from contextlib import AsyncExitStack

import aiohttp

from turnwright.clients import Client
from turnwright.clients.cli.serve import PAGES
from turnwright.server.app import serving
from turnwright.server.settings import Settings

PATIENCE = 30
"""Seconds before a test that hangs is failed. No test passes by waiting this out."""

D6 = {"rules": "d6", "fighters": [{"id": "ami", "name": "Ami"}, {"id": "beryl", "name": "Beryl"}]}
_SHEET = {"hp": 300, "attacks": [{"name": "Sword", "damage": 100}]}
AP = {
    "rules": "ap",
    "fighters": [
        {"id": "kaya", "name": "Kaya", "speed": 12, "at": [0, 0], **_SHEET},
        {"id": "oren", "name": "Oren", "speed": 10, "at": [1, 0], **_SHEET},
    ],
}


async def eventually(check):
    """The first truthy result of an async `check`."""
    async with asyncio.timeout(PATIENCE):
        while not (result := await check()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


class Nodes:
    def __init__(self, redis_url, stack):
        self._redis_url, self._stack = redis_url, stack

    async def start(self, *, redis_url=None, port=0, **settings):
        settings = Settings(**{"bot_pause": 0, "schedule_seconds": 0.05, "rate_limit": False, **settings})
        server = await self._stack.enter_async_context(AsyncExitStack())
        url = await server.enter_async_context(
            serving(redis_url or self._redis_url, "127.0.0.1", port, PAGES, settings)
        )
        node = await self.reach(url)
        node.stop, node.settings = server.aclose, settings
        return node

    async def reach(self, url):
        session = await self._stack.enter_async_context(aiohttp.ClientSession())
        return Node(url, session, await self._stack.enter_async_context(Client(url)))


class Node:
    def __init__(self, url, session, client):
        self.url, self.session, self.client = url, session, client
        self.port = int(url.rpartition(":")[2])

    async def call(self, method, path, token=None, headers=(), **options):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        async with self.session.request(method, self.url + path, headers=headers, **options) as response:
            return response.status, await response.json()

    async def create(self, setup=D6, **changes):
        status, created = await self.call("POST", "/api/battles", json=setup | changes)
        assert status == 201, created
        tokens = created["tokens"]
        return Battle(
            self, created["id"], {"gm": tokens["gm"], "invite": tokens["invite"], **tokens["fighters"]}
        )


class Battle:
    """Seats are named by their keys in `tokens`; None is a spectator."""

    def __init__(self, node, id, tokens):
        self.node, self.id, self.tokens = node, id, tokens

    def on(self, node):
        return Battle(node, self.id, self.tokens)

    def seat(self, name=None):
        return self.node.client.seat(self.id, self.tokens.get(name))

    async def call(self, method, path, seat=None, **options):
        return await self.node.call(method, f"/api/battles/{self.id}{path}", self.tokens.get(seat), **options)

    async def get(self, path="", seat=None):
        status, body = await self.call("GET", path, seat)
        assert status == 200, body
        return body

    async def submit(self, seat, command, **envelope):
        return await self.call(
            "POST", "/commands", seat, json={"id": uuid.uuid4().hex, "command": command, **envelope}
        )

    async def play(self, by, type, **fields):
        status, body = await self.submit(by, {"by": by, "type": type, **fields})
        assert status == 200, body
        return body["seq"]

    async def commits(self, query=""):
        commits = []
        while page := (await self.get(f"/commits?after={len(commits)}&{query}", "gm"))["commits"]:
            commits += page
        return commits

    async def view_when(self, holds):
        async def check():
            view = await self.get(seat="gm")
            return holds(view) and view

        return await eventually(check)

    async def socket(self, seat=None, **hello):
        socket = Socket(await self.node.session.ws_connect(f"{self.node.url}/api/battles/{self.id}/ws"))
        token = {"token": self.tokens[seat]} if seat else {}
        await socket.ws.send_json({"type": "hello", **token, **hello})
        socket.welcome = await socket.next()
        return socket


class Socket:
    def __init__(self, ws):
        self.ws, self.skipped = ws, []

    async def next(self, *types):
        """The next frame of one of these types, or of any."""
        while True:
            frame = await self.ws.receive_json(timeout=PATIENCE)
            if not types or frame["type"] in types:
                return frame
            self.skipped.append(frame)

    async def command(self, command, id=None, **envelope):
        await self.ws.send_json(
            {"type": "command", "id": id or uuid.uuid4().hex, "command": command, **envelope}
        )
        return await self.next("ack", "reject")

    async def closed(self):
        """The close code, once the server has closed."""
        async with asyncio.timeout(PATIENCE):
            while (message := await self.ws.receive()).type == aiohttp.WSMsgType.TEXT:
                pass
        return message.data if message.type == aiohttp.WSMsgType.CLOSE else 1006
