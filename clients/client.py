"""The HTTP side of the Python client."""

import asyncio
import io
import re
import secrets
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Self, TypeVar
from urllib.parse import quote

import aiohttp
import msgspec

from ..domain.seats import GM
from ..server.protocol import (
    RETRYABLE,
    ChatMessage,
    Commit,
    Created,
    Hello,
    Offer,
    Offers,
    Page,
    Problem,
    Receipt,
    Submission,
    View,
)
from .backoff import pauses
from .connection import Connection
from .errors import Refused, Unreachable
from .link import Link

T = TypeVar("T")
Json = Mapping[str, Any]

_CREATING = re.compile(r"/api/(battles|imports|simulations|battles/\w+/forks)(\?.*)?")
_UPLOAD_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=120)  # The server checks a file first.


class Client:
    """One server. Use it with `async with`.

    A request that is safe to repeat is retried for `patience` seconds before `Unreachable` is raised.
    `create_key` is for a server that asks for one, and goes only with the requests that need it.
    """

    def __init__(
        self, url: str, *, lang: str = "en", patience: float = 30, create_key: str | None = None
    ) -> None:
        self.url, self.lang, self._patience = url.rstrip("/"), lang, patience
        self._create_key = create_key

    async def __aenter__(self) -> Self:
        timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=30)
        connector = aiohttp.TCPConnector(limit=0)  # Each feed holds a connection for good.
        self.session = aiohttp.ClientSession(
            connector=connector, timeout=timeout, headers={"Accept-Language": self.lang}
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.session.close()

    async def create(self, setup: Json) -> Created:
        return _read(await self.request("POST", "/api/battles", body=setup, repeatable=False), Created)

    async def import_(self, export: bytes) -> Created:
        """A new battle that goes on from a `jsonl` export."""
        return _read(await self.request("POST", "/api/imports", body=export, repeatable=False), Created)

    async def rule_sets(self) -> list[dict[str, Any]]:
        """Each rule set's names, and the JSON Schemas of its sheet, house settings and commands."""
        return msgspec.json.decode(await self.request("GET", "/api/rules"))["rules"]

    def seat(self, battle: str, token: str | None = None) -> "Seat":
        """A battle as the holder of a token sees it or, without one, a spectator."""
        return Seat(self, Link(self.url, battle, token))

    async def request(
        self,
        method: str,
        path: str,
        token: str | None = None,
        body: object = None,
        *,
        repeatable: bool = True,
    ) -> bytes:
        """A body of bytes is sent as it is, and any other as JSON."""
        give_up = time.monotonic() + (self._patience if repeatable else 0)
        waits = pauses()
        while True:
            try:
                return await self._request_once(method, path, token, body)
            except (Refused, Unreachable) as error:
                if (
                    isinstance(error, Refused) and error.code not in RETRYABLE
                ) or time.monotonic() >= give_up:
                    raise
            await asyncio.sleep(next(waits))

    async def ask(
        self, kind: type[T], method: str, path: str, token: str | None = None, body: object = None
    ) -> T:
        """A `request` whose answer must be JSON of this type."""
        return _read(await self.request(method, path, token, body), kind)

    async def _request_once(self, method: str, path: str, token: str | None, body: object) -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if self._create_key and method == "POST" and _CREATING.fullmatch(path):
            headers["X-Create-Key"] = quote(self._create_key, safe="", errors="replace")
        timeout = _UPLOAD_TIMEOUT if isinstance(body, bytes) else self.session.timeout
        try:
            async with self.session.request(
                method, self.url + path, data=_payload(body), headers=headers, timeout=timeout
            ) as response:
                content = await response.read()
        except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError) as error:
            raise Unreachable(f"{self.url}: a server's URL looks like http://host:8080") from error
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unreachable(f"{self.url}: {str(error) or 'timed out'}") from error
        if response.ok:
            return content
        try:
            problem = _read(content, Problem)
        except Unreachable:  # A proxy's page, most likely.
            raise Unreachable(f"{self.url}: HTTP {response.status} {response.reason}") from None
        raise Refused(problem.code, problem.message)


class Seat:
    def __init__(self, client: Client, link: Link) -> None:
        self._client, self.link = client, link

    def connect(
        self,
        *,
        after: int | None = None,
        offers: bool = False,
        narration: bool = False,
        views: bool = False,
        chat: bool = False,
    ) -> Connection:
        """The live feed, from the commit past `after` (by default, from now). Use it with `async with`."""
        hello = Hello(self.link.token, after, offers, narration, views, chat, self._client.lang)
        return Connection(
            self._client.session, f"{self.link.server}/api/battles/{self.link.battle}/ws", hello
        )

    async def view(self, at: int | None = None) -> View:
        return msgspec.json.decode(await self._request("GET", "" if at is None else f"?at={at}"))

    async def commits(
        self, after: int = 0, *, narration: bool = False, views: bool = False
    ) -> AsyncIterator[Commit]:
        options = f"narration={narration:d}&views={views:d}"
        while page := _read(await self._request("GET", f"/commits?after={after}&{options}"), Page).commits:
            for commit in page:
                yield commit
            after = page[-1].seq

    async def offers(self) -> Offers:
        return _read(await self._request("GET", "/offers"), Offers)

    async def preview(self, command: Json) -> Offer:
        """The cost and odds of any legal move."""
        return _read(await self._request("POST", "/preview", {"command": command}), Offer)

    async def export(self, format: str = "jsonl") -> bytes:
        return await self._request("GET", f"/export?format={quote(format)}")

    async def fork(self, at: int | None = None) -> Created:
        """A new battle that goes on from a commit of this one; by default, the latest."""
        return _read(await self._request("POST", "/forks", {"at": at}, repeatable=False), Created)

    async def send(
        self, command: Json, *, id: str | None = None, expect: int | None = None, prompt: int | None = None
    ) -> int:
        """Make a move, once however often it has to be sent, and return its commit's seq."""
        return await self._submit(Submission(id or secrets.token_hex(16), command, expect, prompt))

    async def apply(self, fighter: Json, *, text: str | None = None) -> "Seat":
        """With the invitation's token: ask to join. Returns the new fighter's own seat."""
        sheet = {key: value for key, value in fighter.items() if key != "id"}
        return await self._mint({"type": "apply", "by": fighter.get("id"), "fighter": sheet, "text": text})

    async def reissue(self, seat: str, *, reason: str | None = None) -> "Seat":
        """As the GM: end a seat's link and return its new one. `seat` is as in the view, "gm" or "@invited"."""
        return await self._mint({"type": "reissue_link", "by": GM, "seat": seat, "reason": reason})

    async def orders(self, fighter: str) -> list[dict[str, Any]]:
        return msgspec.json.decode(await self._request("GET", f"/orders/{quote(fighter, safe='')}"))["orders"]

    async def set_orders(self, fighter: str, orders: Sequence[Json]) -> None:
        await self._request("PUT", f"/orders/{quote(fighter, safe='')}", {"orders": orders})

    async def chat(self) -> list[ChatMessage]:
        return _read(await self._request("GET", "/chat"), dict[str, list[ChatMessage]])["messages"]

    async def say(self, text: str, name: str = "") -> None:
        await self._request("POST", "/chat", {"name": name, "text": text}, repeatable=False)

    async def remove_message(self, id: str) -> None:
        await self._request("DELETE", f"/chat/{quote(id, safe='')}")

    async def _mint(self, command: Json) -> "Seat":
        """The token is made here, so that it is not lost with a lost answer."""
        minted = Seat(self._client, self.link.but(token=secrets.token_hex(16)))
        try:
            await self._submit(Submission(secrets.token_hex(16), command, new_token=minted.link.token))
        except Refused as refusal:
            if refusal.code != "bad_token":
                raise
            await minted.view()  # Our first try may have ended our own link; then the new one works.
        return minted

    async def _submit(self, submission: Submission) -> int:
        return _read(await self._request("POST", "/commands", submission), Receipt).seq

    async def _request(
        self, method: str, path: str, body: object = None, *, repeatable: bool = True
    ) -> bytes:
        path = f"/api/battles/{self.link.battle}{path}"
        return await self._client.request(method, path, self.link.token, body, repeatable=repeatable)


def _payload(body: object) -> aiohttp.Payload | None:
    if body is None:
        return None
    if isinstance(body, bytes):
        return aiohttp.BytesIOPayload(io.BytesIO(body), content_type="application/octet-stream")
    return aiohttp.BytesPayload(msgspec.json.encode(body), content_type="application/json")


def _read(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.DecodeError as error:
        raise Unreachable(f"The answer is not a Turnwright server's ({error})") from None
