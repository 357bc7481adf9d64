"""Reading a pasted sheet."""

import asyncio

from aiohttp import web

from ..domain.parsing import convert
from ..domain.registry import rule_set
from ..domain.sheets import read_sheet
from ..domain.value import Value
from .requests import NODE, answer, body_of, lang_of

routes = web.RouteTableDef()

LIGHT_TEXT = 5000
"""A sheet up to this length is cheap enough to read again at every pause in typing."""


class Pasted(Value, forbid_unknown_fields=True):
    rules: str
    text: str


@routes.post("/api/sheets")
async def preview_sheet(request: web.Request) -> web.Response:
    limits = request.app[NODE].limits
    limits.spend("preview", request.remote)
    pasted = convert(await body_of(request), Pasted, "body")
    rules = rule_set(pasted.rules)
    if len(pasted.text) > LIGHT_TEXT:
        limits.spend("heavy", request.remote)
    return answer(await asyncio.to_thread(read_sheet, rules, pasted.text, lang_of(request)))
