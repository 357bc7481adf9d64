"""The websocket's handshake."""

from aiohttp import web

from .. import refusals
from ..admission.quotas import SOCKETS
from ..feeds.conversation import converse
from ..protocol import MAX_FRAME
from .requests import NODE, lang_of
from .routes import BATTLE

routes = web.RouteTableDef()


@routes.get(BATTLE + "/ws")
async def feed(request: web.Request) -> web.StreamResponse:
    """A socket is counted from its handshake, whether or not it ever says hello."""
    node, sockets = request.app[NODE], request.app[SOCKETS]
    node.limits.spend("socket", request.remote)
    sockets.take(request.remote)
    try:
        await node.cached(request.match_info["id"])
        if (ws := await _upgraded(request)) is None:
            return web.Response()
        await converse(node, request, ws, lang_of(request))
        return ws
    finally:
        sockets.give_back(request.remote)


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
