"""The key that an operator can ask of whoever makes a battle."""

import hmac
import unicodedata
from urllib.parse import unquote

from aiohttp import web

from ...domain.base.phrase import Reason
from ..battles.secrets import digest
from .requests import NODE

NO_KEY = Reason(
    "bad_create_key",
    "This server asks for a creation key. Whoever runs it can give you one",
    "На этом сервере нужен ключ для создания боёв. Его выдаёт владелец сервера",
)
WRONG_KEY = Reason("bad_create_key", "This creation key is wrong", "Этот ключ для создания боёв не подходит")


def check_create_key(request: web.Request) -> None:
    node = request.app[NODE]
    if not (key := node.settings.create_key):
        return
    if not (given := request.headers.get("X-Create-Key")):
        raise NO_KEY()
    node.limits.check("key", request.remote)
    # curl sends a key as it is typed. A browser can send only Latin-1, so our clients percent-encode it.
    if not any(hmac.compare_digest(_print(form), _print(key)) for form in (given, unquote(given))):
        node.limits.spend("key", request.remote)
        raise WRONG_KEY()


def _print(key: str) -> bytes:
    """Of one length for any key, and the same however a keyboard composes its letters."""
    return digest(unicodedata.normalize("NFC", key.strip()))
