"""`turnwright new` and `replay`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from ...domain.parsing import convert
from ...domain.scenario import Scenario
from ...domain.words import Lang, Phrase, Refusal, say
from ...server.protocol import Created
from .. import Client, Link, Refused, Unreachable
from . import phrases as p
from . import screen
from .files import read_document
from .offline import complain, print_json, read_export, tell

PATIENCE_SECONDS = 3

GIVE_KEY = Phrase(
    "{why}. Put the key in --create-key or TURNWRIGHT_CREATE_KEY.",
    "{why}. Укажите ключ в --create-key или TURNWRIGHT_CREATE_KEY.",
)


async def new(arguments: Namespace) -> int:
    try:
        setup = read_setup_file(arguments.file, arguments.lang)
    except Refusal as refusal:
        complain(arguments.file, refusal, arguments.lang)
        return 2
    async with creator(arguments.server, arguments) as client:
        await announce(client, await client.create(setup), arguments)
    return 0


@asynccontextmanager
async def creator(server: str, arguments: Namespace) -> AsyncGenerator[Client]:
    """A client for making battles. If the server wants a key, the refusal says where to put it."""
    lang: Lang = arguments.lang
    try:
        async with Client(
            server, lang=lang, patience=PATIENCE_SECONDS, create_key=arguments.create_key
        ) as client:
            yield client
    except Refused as refusal:
        if refusal.code != "bad_create_key":
            raise
        raise Refused(refusal.code, say(GIVE_KEY(why=refusal.message), lang)) from None


def read_setup_file(path: Path, lang: Lang) -> dict[str, Any]:
    """A scenario will do as well: its script is left out."""
    document = convert(read_document(path), dict[str, Any], "setup")
    setup = {key: value for key, value in document.items() if key not in ("dice", "steps")}
    Scenario(setup)  # A fault is then told with its file and its fighter.
    if setup != document:
        print(say(p.SCRIPT_IGNORED, lang), file=sys.stderr)
    return setup


async def announce(client: Client, created: Created, arguments: Namespace) -> None:
    """Print a new battle's links."""
    lang: Lang = arguments.lang
    for warning in created.warnings:
        print(screen.safe(f"! {warning}"), file=sys.stderr)
    if arguments.json:
        print_json(created)
        return
    names = await _names(client, created)
    holders: dict[str, list[str]] = {}
    for id, token in created.tokens.fighters.items():
        holders.setdefault(token, []).append(names.get(id, id))
    rows = [
        (say(p.GM, lang), created.tokens.gm),
        *((", ".join(held), token) for token, held in holders.items()),
    ]
    rows += [(say(p.INVITATION, lang), created.tokens.invite), (say(p.SPECTATORS, lang), None)]
    width = max(len(holder) for holder, _ in rows)
    for holder, token in rows:
        print(screen.safe(f"{holder:<{width}}  {Link(client.url, created.id, token)}"))
    print(say(p.KEEP_LINKS, lang), file=sys.stderr)


async def _names(client: Client, created: Created) -> dict[str, str]:
    """The links cannot be shown again, so a failure here must not lose them: ids will do."""
    try:
        view = await client.seat(created.id, created.tokens.gm).view()
    except (Refused, Unreachable):
        return {}
    return {id: fighter["name"] for id, fighter in view["fighters"].items()}


async def replay(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    if "://" not in arguments.source:
        return _replay_file(Path(arguments.source), arguments)
    link = Link.parse(arguments.source)
    async with Client(link.server, lang=lang, patience=PATIENCE_SECONDS) as client:
        seat = client.seat(link.battle, link.token)
        view = await seat.view(at=link.at if arguments.at is None else arguments.at)
        words = next(one["words"] for one in await client.rule_sets() if one["name"] == view["rules"])
        if view["title"]:
            screen.show([screen.safe(view["title"])])
        async for commit in seat.commits(narration=True):
            screen.show(screen.story(commit.narration or (), lang, commit.seq, voided=commit.voided))
            if commit.seq == view["seq"]:
                break
            await asyncio.sleep(arguments.pause)
    screen.show(["", *screen.board(view, words, lang)])
    return 0


def _replay_file(path: Path, arguments: Namespace) -> int:
    try:
        history = read_export(path)
        tell(history, arguments.lang, history.seq if arguments.at is None else arguments.at, arguments.pause)
    except Refusal as refusal:
        complain(path, refusal, arguments.lang)
        return 2
    return 0
