"""Imports and forks."""

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from ..domain.limits import Seq
from ..domain.parsing import convert
from ..domain.value import Value
from ..domain.words import Reason
from . import refusals
from .adopting import fork_battle, import_battle
from .gate import Gate
from .requests import NODE, answer, body_of, lang_of, seated
from .routes import BATTLE

routes = web.RouteTableDef()

MAX_EXPORT_MIB = 32
TOO_LARGE = Reason(
    "too_large", "An import may hold at most {most} MiB", "Размер импорта — не больше {most} МиБ"
)

_imports, _forks = Gate(2), Gate(4)


class Fork(Value, forbid_unknown_fields=True):
    at: Seq | None = None


@routes.post("/api/imports")
async def import_(request: web.Request) -> web.Response:
    node = request.app[NODE]
    node.limits.spend("heavy", request.remote)
    export = await _export_in(request)  # Before the gate, so that a slow upload keeps nobody out.
    with _imports.passed(node):
        return answer(await import_battle(node.services, export, lang_of(request)), 201)


@routes.post(BATTLE + "/forks")
async def fork(request: web.Request) -> web.Response:
    node = request.app[NODE]
    node.limits.spend("heavy", request.remote)
    wish = convert(await body_of(request), Fork, "body") if request.body_exists else Fork()
    hall, _ = await seated(request)
    with _forks.passed(node):
        return answer(await fork_battle(node.services, hall.room, wish.at, lang_of(request)), 201)


async def _export_in(request: web.Request) -> bytes:
    """The body, past the limit that other requests have."""
    most, body = MAX_EXPORT_MIB * 1024 * 1024, bytearray()
    if (request.content_length or 0) > most:
        raise TOO_LARGE(most=MAX_EXPORT_MIB)
    try:
        async for chunk in request.content.iter_chunked(64 * 1024):
            body += chunk
            if len(body) > most:
                raise TOO_LARGE(most=MAX_EXPORT_MIB)
    except (web.RequestPayloadError, HttpProcessingError, ConnectionError):
        raise refusals.BAD_BODY() from None
    return bytes(body)
