"""Public battles, and a battle's statistics."""

from typing import Any

from aiohttp import web

from ..domain.words import Refusal
from ..projections.view import view
from .protocol import RETRYABLE
from .requests import NODE, answer, number_in

routes = web.RouteTableDef()

LISTED = 20


@routes.get("/api/battles")
async def public_battles(request: web.Request) -> web.Response:
    node, start = request.app[NODE], number_in(request, "start") or 0
    ids = await node.directory.page(start, LISTED)
    listed: list[dict[str, Any]] = []
    for id in ids:
        try:
            history = (await node.fresh(id)).room.history
        except Refusal as refusal:  # One battle that cannot be read must not hide the rest.
            if refusal.code in RETRYABLE:
                raise
            continue
        if history.battle.table.visibility == "public":
            listed.append({"id": id, "at": history.commits[-1].at, "view": view(history.battle)})
    return answer({"battles": listed, "next": start + LISTED if len(ids) == LISTED else None})
