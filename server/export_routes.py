"""A battle as a file, or as a forum post."""

from aiohttp import web

from ..domain.parsing import unknown
from ..projections.export import jsonl
from .requests import seated
from .routes import BATTLE

routes = web.RouteTableDef()


@routes.get(BATTLE + "/export")
async def export(request: web.Request) -> web.Response:
    hall, _ = await seated(request)
    if (format := request.query.get("format", "jsonl")) != "jsonl":
        raise unknown("format", format, ["jsonl"])
    headers = {
        "Content-Disposition": f'attachment; filename="{hall.room.id}.jsonl"',
        "Cache-Control": "no-store",
    }
    body = b"".join(jsonl(hall.room.history.commits))
    return web.Response(body=body, content_type="application/jsonl", charset="utf-8", headers=headers)
