"""How a command reaches a server."""

from ...domain.base.phrase import Lang
from .. import Client
from ..transport import Transport

PATIENCE_SECONDS = 3
"""Someone is waiting at the terminal, so a server that is down is soon reported."""


def client_of(server: str, lang: Lang, create_key: str | None = None) -> Client:
    return Client(server, lang=lang, patience=PATIENCE_SECONDS, create_key=create_key)


def transport_to(server: str, lang: Lang) -> Transport:
    """For the routes that the client has no method for."""
    return Transport(server, lang=lang, patience=PATIENCE_SECONDS)
