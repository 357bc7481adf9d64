"""Finding battles, and making them: from a setup, an export or the past of another."""

from collections.abc import Collection
from functools import partial
from typing import Annotated

from aiohttp import web
from msgspec import Meta

from ...domain.base.limits import MIB, Seq
from ...domain.base.parsing import INVALID, unknown
from ...domain.base.phrase import Phrase
from ...domain.base.value import Value
from ...domain.rulesets.registry import RULE_SETS
from ...projections.search import STATES, Search, words_of
from .. import protocol as wire
from ..battles import adopting
from .endpoints import BATTLE, Routes, Text, described, one_of
from .requests import NODE, as_job, body_as, body_of, lang_of, number_in, seated
from .streams import lines_of

routes = Routes("battles")

LISTED = 20
LONGEST_QUERY = 300
MAX_EXPORT_MIB = 1024
"""An export holds each post twice, and UTF-16 or escapes can make it several times as long again."""
UPLOAD_SECONDS = 1800

_TOO_LONG = Phrase("must be at most {most} characters long", "допускается не больше {most} знаков")
_SEARCH = {
    "q": described(Annotated[str, Meta(max_length=LONGEST_QUERY)], "Words in a title or a fighter's name."),
    "rules": described(str, "The name of a rule set."),
    "state": one_of(*STATES),
    "start": described(Seq, "The `next` of the page before."),
}


class Fork(Value, forbid_unknown_fields=True):
    at: Seq | None = None


@routes.add("GET /api/battles", "Search the public battles", wire.Listing, query=_SEARCH)
async def list_battles(request: web.Request) -> object:
    if len(query := request.query.get("q", "")) > LONGEST_QUERY:
        raise INVALID(place="q", fault=_TOO_LONG(most=LONGEST_QUERY))
    rules, state = _choice(request, "rules", RULE_SETS), _choice(request, "state", STATES)
    start = number_in(request, "start") if request.query.get("start") else None
    search = Search(tuple(words_of(query)), rules, state)
    node = request.app[NODE]
    charge = partial(node.limits.spend, "request", request.remote)
    return await node.archive.page(search, start or 0, LISTED, charge)


_making = partial(routes.add, answer=wire.Created, status=201, creates=True)


@_making("POST /api/battles", "Create a battle", body=wire.AnySetup, spends="create")
async def create(request: web.Request) -> wire.Created:
    return await request.app[NODE].create(await body_of(request), lang_of(request))


@_making(
    "POST /api/imports",
    "Make a battle from a jsonl export",
    body=Text(("application/jsonl",)),
    spends="heavy",
)
async def import_battle(request: web.Request) -> wire.Created:
    node, export = request.app[NODE], lines_of(request, MAX_EXPORT_MIB * MIB, UPLOAD_SECONDS)
    with as_job(node.jobs.imports):
        return await adopting.import_battle(node.services, export, lang_of(request))


@_making(
    f"POST {BATTLE}/forks",
    "Make a battle from a moment of this one",
    body=Fork,
    body_optional=True,
    spends="heavy",
)
async def fork(request: web.Request) -> wire.Created:
    wish = await body_as(request, Fork) if request.body_exists else Fork()
    live, seat = await seated(request)
    with as_job(request.app[NODE].jobs.forks):
        return await adopting.fork_battle(
            live.room, live.room.secrets.viewer(seat), wish.at, lang_of(request)
        )


def _choice(request: web.Request, name: str, known: Collection[str]) -> str:
    if (word := request.query.get(name, "")) and word not in known:
        raise unknown(name, word, known)
    return word
