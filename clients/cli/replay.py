"""`turnwright replay`."""

import asyncio
from argparse import Namespace
from pathlib import Path

from ...domain.base.phrase import Lang
from .. import Link
from . import screen
from .files import blaming, read_export
from .telling import tell
from .visiting import client_of


async def replay(arguments: Namespace) -> int:
    lang: Lang = arguments.lang
    if "://" not in arguments.source:
        return _replay_file(Path(arguments.source), arguments)
    link = Link.parse(arguments.source)
    async with client_of(link.server, lang) as client:
        seat = client.seat(link.battle, link.token)
        view = await seat.view(at=link.at if arguments.at is None else arguments.at)
        if view["title"]:
            screen.show([screen.safe(view["title"])])
        async for commit in seat.commits(narration=True):
            screen.show(screen.story(commit.narration or (), lang, commit.seq, voided=commit.voided))
            if commit.seq == view["seq"]:
                break
            await asyncio.sleep(arguments.pause)
        last = await anext(seat.commits(after=view["seq"] - 1, narration=True, views=True))
    assert last.view
    screen.show(["", *screen.board(last.view, lang)])
    return 0


def _replay_file(path: Path, arguments: Namespace) -> int:
    with blaming(path):
        history = read_export(path)
        tell(history, arguments.lang, history.seq if arguments.at is None else arguments.at, arguments.pause)
    return 0
