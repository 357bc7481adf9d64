"""`turnwright notify`."""

from argparse import Namespace

from ...domain.words import Phrase, Reason, say
from ...server.protocol import Notices
from .. import Link
from .screen import safe
from .visiting import transport_to

BOTH = Reason("invalid", "Give --webhook or --off, not both", "Укажите что-то одно: --webhook или --off")
FORMAT_ALONE = Reason("invalid", "--format goes with --webhook", "--format указывается вместе с --webhook")
NOT_GM = Reason("forbidden", "This takes the GM's link", "Здесь нужна ссылка ведущего")
BAD_TEXT = Reason(
    "invalid", "The address holds a character that is not allowed", "В адресе недопустимый символ"
)
SET = Phrase("Notices go to a webhook at {host} ({format})", "Уведомления уходят на вебхук {host} ({format})")
NOT_SET = Phrase("This battle has no webhook", "У этого боя нет вебхука")


async def notify(arguments: Namespace) -> int:
    link = Link.parse(arguments.link)
    method, path, body = _request(arguments)
    async with transport_to(link.server, arguments.lang) as client:
        summary = await client.ask(
            Notices, method, f"/api/battles/{link.battle}/notices{path}", link.token, body
        )
    if not summary.gm:  # Any other seat is told of no webhook, whether there is one or not.
        raise NOT_GM()
    hook = summary.webhook
    print(safe(say(SET(host=hook.host, format=hook.format) if hook else NOT_SET, arguments.lang)))
    return 0


def _request(arguments: Namespace) -> tuple[str, str, object]:
    if arguments.webhook is None:
        if arguments.format != "json":
            raise FORMAT_ALONE()
        return ("DELETE", "/webhook", None) if arguments.off else ("GET", "", None)
    if arguments.off:
        raise BOTH()
    if not arguments.webhook.strip().isprintable():
        raise BAD_TEXT()
    return "PUT", "/webhook", {"url": arguments.webhook, "format": arguments.format}
