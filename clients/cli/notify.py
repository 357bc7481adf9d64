"""`turnwright notify`."""

from datetime import datetime

from ...domain.base.phrase import Lang, Phrase, Reason
from ...server.protocol import Notices, WebhookSummary
from .. import Link
from .output import tell
from .remote import transport_to

BOTH = Reason("invalid", "Give --webhook or --off, not both", "Укажите что-то одно: --webhook или --off")
FORMAT_ALONE = Reason("invalid", "--format goes with --webhook", "--format указывается вместе с --webhook")
NOT_GM = Reason("forbidden", "This takes the GM's link", "Здесь нужна ссылка ведущего")
BAD_TEXT = Reason(
    "invalid", "The address holds a character that is not allowed", "В адресе недопустимый символ"
)
SET = Phrase("Notices go to a webhook at {host} ({format})", "Уведомления уходят на вебхук {host} ({format})")
TESTED = Phrase("A test message has arrived there", "Пробное сообщение дошло")
FAILING = Phrase(
    "The webhook is set to {host} ({format}), but is failing",
    "Вебхук {host} ({format}) подключён, но не работает",
)
TEST_FAILED = Phrase("The test message did not arrive: {why}", "Пробное сообщение не дошло: {why}")
FAILED = Phrase("A message did not arrive ({when}): {why}", "Сообщение не дошло ({when}): {why}")
NOT_SET = Phrase("This battle has no webhook", "У этого боя нет вебхука")


async def notify(link: str, webhook: str | None, format: str, off: bool, lang: Lang) -> int:
    address = Link.parse(link)
    method, path, body = _request(webhook, format, off)
    async with transport_to(address.server, lang) as server:
        path = f"/api/battles/{address.battle}/notices{path}"
        summary = await server.ask(Notices, method, path, address.token, body)
    if not summary.gm:  # Any other seat is told of no webhook, whether there is one or not.
        raise NOT_GM()
    hook, tested = summary.webhook, method == "PUT"
    for line in _report(hook, tested=tested):
        tell(line, lang)
    return 1 if tested and hook and hook.failure else 0


def _report(hook: WebhookSummary | None, *, tested: bool) -> list[Phrase]:
    if not hook:
        return [NOT_SET]
    if not (failure := hook.failure):
        return [SET(host=hook.host, format=hook.format), *([TESTED] if tested else [])]
    when = datetime.fromtimestamp(failure.at / 1000).strftime("%Y-%m-%d %H:%M")
    why = (TEST_FAILED if tested else FAILED)(when=when, why=failure.message)
    return [FAILING(host=hook.host, format=hook.format), why]


def _request(webhook: str | None, format: str, off: bool) -> tuple[str, str, object]:
    if webhook is None:
        if format != "json":
            raise FORMAT_ALONE()
        return ("DELETE", "/webhook", None) if off else ("GET", "", None)
    if off:
        raise BOTH()
    if not webhook.strip().isprintable():
        raise BAD_TEXT()
    return "PUT", "/webhook", {"url": webhook, "format": format}
