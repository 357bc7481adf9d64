"""`turnwright import` and `fork`."""

from argparse import Namespace

from ...domain.words import Refusal
from .. import Client, Link
from .files import read_text
from .offline import complain
from .online import PATIENCE_SECONDS, announce


async def import_(arguments: Namespace) -> int:
    try:
        export = read_text(arguments.file).encode()
    except Refusal as refusal:
        complain(arguments.file, refusal, arguments.lang)
        return 2
    async with Client(arguments.server, lang=arguments.lang, patience=PATIENCE_SECONDS) as client:
        await announce(client, await client.import_(export), arguments)
    return 0


async def fork(arguments: Namespace) -> int:
    link = Link.parse(arguments.link)
    at = link.at if arguments.at is None else arguments.at
    async with Client(link.server, lang=arguments.lang, patience=PATIENCE_SECONDS) as client:
        await announce(client, await client.seat(link.battle, link.token).fork(at), arguments)
    return 0
