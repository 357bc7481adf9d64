"""`turnwright export`."""

import sys
from argparse import Namespace

from .. import Client, Link
from .online import PATIENCE_SECONDS


async def export(arguments: Namespace) -> int:
    link = Link.parse(arguments.source)
    async with Client(link.server, lang=arguments.lang, patience=PATIENCE_SECONDS) as client:
        sys.stdout.buffer.write(await client.seat(link.battle, link.token).export(arguments.format))
    return 0
