"""`turnwright import` and `fork`."""

from argparse import Namespace

from ...domain.words import Refusal
from .. import Link
from .files import read_text
from .offline import complain
from .online import announce, creator


async def import_(arguments: Namespace) -> int:
    try:
        export = read_text(arguments.file).encode()
    except Refusal as refusal:
        complain(arguments.file, refusal, arguments.lang)
        return 2
    async with creator(arguments.server, arguments) as client:
        await announce(client, await client.import_(export), arguments)
    return 0


async def fork(arguments: Namespace) -> int:
    link = Link.parse(arguments.link)
    at = link.at if arguments.at is None else arguments.at
    async with creator(link.server, arguments) as client:
        await announce(client, await client.seat(link.battle, link.token).fork(at=at), arguments)
    return 0
