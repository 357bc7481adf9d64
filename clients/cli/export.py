"""`turnwright export`."""

from argparse import Namespace
from pathlib import Path
from urllib.parse import urlencode

from ...projections.export import Order, file
from .. import Link
from .files import blaming, read_export
from .output import write
from .visiting import transport_to


async def export(arguments: Namespace) -> int:
    options = _options(arguments)
    order = Order.read(options, arguments.lang)
    if "://" not in arguments.source:
        return _export_file(Path(arguments.source), order)
    link = Link.parse(arguments.source)
    async with transport_to(link.server, arguments.lang) as client:
        path = f"/api/battles/{link.battle}/export?{urlencode(options)}"
        write(await client.request("GET", path, link.token))
    return 0


def _options(arguments: Namespace) -> dict[str, str]:
    given = {
        "format": arguments.format,
        "from": arguments.first,
        "to": arguments.last,
        "turn": arguments.turn,
        "length": arguments.length,
    }
    return {name: str(value) for name, value in given.items() if value is not None}


def _export_file(path: Path, order: Order) -> int:
    with blaming(path):
        history = read_export(path)
        write(file(history, order.span(history), order))
    return 0
