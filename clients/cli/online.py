"""`turnwright new` and `replay`."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import msgspec

from ...domain.parsing import convert
from ...domain.words import Lang, Refusal, say
from .. import Client, Link
from . import phrases as p
from . import screen
from .files import read_document
from .offline import complain, read_export, tell

PATIENCE_SECONDS = 3


async def new(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    try:
        document = convert(read_document(arguments.file), dict[str, Any], "setup")
    except Refusal as refusal:
        complain(arguments.file, refusal, lang)
        return 2
    setup = {key: value for key, value in document.items() if key not in ("dice", "steps")}
    if setup != document:
        print(say(p.SCRIPT_IGNORED, lang), file=sys.stderr)
    async with Client(arguments.server, lang=lang) as client:
        created = await client.create(setup)
    for warning in created.warnings:
        print(screen.safe(f"! {warning}"), file=sys.stderr)
    if arguments.json:
        print(msgspec.json.encode(created).decode())
        return 0
    names = {fighter["id"]: fighter.get("name") or fighter["id"] for fighter in setup.get("fighters", ())}
    holders: dict[str, list[str]] = {}
    for id, token in created.tokens.fighters.items():
        holders.setdefault(token, []).append(names[id])
    rows = [
        (say(p.GM, lang), created.tokens.gm),
        *((", ".join(held), token) for token, held in holders.items()),
    ]
    rows += [(say(p.INVITATION, lang), created.tokens.invite), (say(p.SPECTATORS, lang), None)]
    width = max(len(holder) for holder, _ in rows)
    for holder, token in rows:
        print(screen.safe(f"{holder:<{width}}  {Link(client.url, created.id, token)}"))
    print(say(p.KEEP_LINKS, lang), file=sys.stderr)
    return 0


async def replay(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    if "://" not in arguments.source:
        return _replay_file(Path(arguments.source), arguments)
    link = Link.parse(arguments.source)
    async with Client(link.server, lang=lang, patience=PATIENCE_SECONDS) as client:
        seat = client.seat(link.battle, link.token)
        view = await seat.view(arguments.at)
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
