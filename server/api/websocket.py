"""What one websocket says: its handshake, its hello, and then commands."""

import asyncio
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from aiohttp import web

from ...domain.base.json_text import read_json
from ...domain.base.parsing import convert, type_in, unknown
from ...domain.base.phrase import Lang, Refusal, language
from ..admission.quotas import Upload
from ..base import refusals
from ..base.slices import promptly
from ..battles.replay import check_seen
from ..battles.secrets import digest
from ..battles.write_path import submit
from ..feeds.bad_frames import answer_to
from ..feeds.feed import Feed
from ..feeds.frame_meter import FrameMeter
from ..feeds.socket import Socket
from ..live.live_battle import LiveBattle
from ..live.node import LARGE_BODY
from ..protocol import MAX_FRAME, Ack, Hello, Submission
from .endpoints import BATTLE, Routes
from .requests import NODE, lang_of

routes = Routes("play")

HELLO_SECONDS = 30
_NO_SLOT = nullcontext()
_SUMMARY = "The websocket, which takes a `ClientFrame` and sends a `ServerFrame`"


@routes.add(f"GET {BATTLE}/ws", _SUMMARY, None, status=101, spends="socket", refusals=(400,))
async def feed(request: web.Request) -> web.StreamResponse:
    """A socket is counted from its handshake, whether or not it ever says hello."""
    node = request.app[NODE]
    with node.sockets.taken(request.remote):
        await node.cached(request.match_info["id"])
        if (ws := await _upgraded(request)) is None:
            return web.Response()
        await _Session(request, ws).run()
        return ws


async def _upgraded(request: web.Request) -> web.WebSocketResponse | None:
    """None if the caller left while the battle was loading."""
    if request.headers.get("Sec-WebSocket-Protocol"):  # aiohttp would write it to the log, whatever it holds.
        raise refusals.SUBPROTOCOL()
    # Compression would cost five times the memory, and encode each commit again for every socket.
    ws = web.WebSocketResponse(compress=False, max_msg_size=MAX_FRAME, autoping=False)
    try:
        await ws.prepare(request)
    except (web.HTTPBadRequest, ValueError):  # The second is for a key that is not ASCII.
        raise refusals.NOT_A_SOCKET() from None
    except ConnectionError:
        return None
    return ws


class _Session:
    def __init__(self, request: web.Request, ws: web.WebSocketResponse) -> None:
        self._node, self._address, self._battle = request.app[NODE], request.remote, request.match_info["id"]
        self._socket = Socket(request, ws, self._node.send_buffers)
        self._upload = Upload(self._node.uploads, request.remote)
        self._lang: Lang = lang_of(request)
        self._token: bytes | None = None
        if request.transport and not request.transport.is_closing():
            FrameMeter(request.transport, self._upload)

    async def run(self) -> None:
        try:
            live, feed = await self._greet(await _hello(self._socket))
        except Refusal as refusal:
            await self._socket.close(refusal, self._lang)
            return
        try:
            self._node.scheduler.notice_watcher(live)
            # In a task of its own, a command does not wake all of aiohttp's coroutines above this one.
            await asyncio.create_task(self._take_commands(live, feed))
        finally:
            live.leave(feed)
            await feed.finish()

    async def _greet(self, hello: Hello) -> tuple[LiveBattle, Feed]:
        self._upload.release()
        self._lang = language(hello.lang) if hello.lang else self._lang
        self._token = None if hello.token is None else digest(hello.token)
        live, limits = await self._node.fresh(self._battle), self._node.limits
        if live.room.secrets.seat_of(self._token) is None:
            limits.refund(
                "socket", self._address
            )  # It counts as a wrong token, and uses up nobody's sockets.
        with limits.counting_wrong_tokens(self._address):
            live.room.seat(self._token)
        if hello.after:
            await check_seen(live.room, hello.after, hello.hash)
        return live, await promptly(partial(self._follow, live, hello))

    def _follow(self, live: LiveBattle, hello: Hello) -> Feed:
        feed = Feed(live.broadcast, self._socket, hello, self._token, self._lang)
        feed.start(self._node.settings.heartbeat_seconds)
        live.enter(feed)
        return feed

    async def _take_commands(self, live: LiveBattle, feed: Feed) -> None:
        while (data := await self._socket.receive()) is not None:
            try:
                async with self._node.parsing.held() if len(data) > LARGE_BODY else _NO_SLOT:
                    answer = await self._obey(live, feed, data)
            except Refusal as refusal:
                answer = await promptly(partial(answer_to, data, refusal, self._lang))
            del data  # An idle socket must not keep its last frame.
            self._upload.release()
            # Read no faster than the client takes its answers.
            if answer and not feed.answer(answer) and not await feed.answered():
                break
            # Nothing may have been awaited, and one read can hold thousands of frames.
            if type(answer) is not Ack:
                await asyncio.sleep(0)

    async def _obey(self, live: LiveBattle, feed: Feed, data: str | bytes) -> Ack | None:
        if not (submission := await promptly(partial(_command_in, data))):
            feed.heartbeat()
            return None
        self._node.limits.spend("command", self._token or self._address)
        if live.broadcast.closed:
            raise live.broadcast.close_reason or refusals.STOPPING()
        feed.hold()
        receipt = await submit(live.room, self._token, submission)
        return Ack(submission.id, receipt.seq, receipt.token)


async def _hello(socket: Socket) -> Hello:
    with suppress(TimeoutError):
        async with asyncio.timeout(HELLO_SECONDS):
            data = await socket.receive()
        if isinstance(data, str):
            frame = convert(await promptly(partial(read_json, data)), dict[str, Any], "frame")
            if frame.get("type") == "hello":
                return convert(frame, Hello, "hello")
    raise refusals.HELLO_FIRST()


def _command_in(data: str | bytes) -> Submission | None:
    """None for a ping."""
    frame = read_json(data)
    if (kind := type_in(frame, "frame")) == "command":
        return convert(frame, Submission, "frame")
    if kind != "ping":
        raise unknown("frame.type", kind, ("command", "ping"))
    return None
