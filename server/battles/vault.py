"""A battle's secrets: the dice key, the hashes of seat tokens, standing orders and notices' addresses."""

import hashlib
import secrets
from collections.abc import Mapping

import msgspec

from ...domain.orders import Order
from ...domain.seats import SPECTATOR
from .. import refusals

KEY = "key"
WEBHOOK = "notices:webhook"
_TOKEN = "token:"
_NOTICES = "notices:"
_ORDERS = "orders:"


def new_token() -> str:
    return secrets.token_hex(16)


def digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest().encode()


def token_field(seat: str) -> str:
    return _TOKEN + seat


def orders_field(seat: str, fighter: str) -> str:
    """Orders belong to the seat that gave them, and do not pass to a fighter's next holder."""
    return f"{_ORDERS}{len(seat)}:{seat}:{fighter}"


def push_field(seat: str) -> str:
    return f"{_NOTICES}push:{seat}"


class Vault:
    def __init__(self, fields: Mapping[str, bytes]) -> None:
        self._fields = fields
        self.revision = int(fields.get("revision", 0))
        self.key = fields.get(KEY, b"")
        tokens = {name: value for name, value in fields.items() if name.startswith(_TOKEN)}
        self._seats = {value: name.removeprefix(_TOKEN) for name, value in tokens.items()}
        self.has_orders = any(name.startswith(_ORDERS) for name in fields)
        self.has_addresses = any(value for name, value in fields.items() if name.startswith(_NOTICES))

    def field(self, name: str) -> bytes:
        return self._fields.get(name, b"")

    def updated(self, fields: Mapping[str, bytes]) -> "Vault":
        """The vault as a write of these fields has left it."""
        return Vault({**self._fields, **fields, "revision": b"%d" % (self.revision + 1)})

    def seat_of(self, token_digest: bytes | None) -> str | None:
        return SPECTATOR if token_digest is None else self._seats.get(token_digest)

    def issue(self, seat: str, token: str | None) -> tuple[str, dict[str, bytes]]:
        """A seat's next token, drawn here unless the caller brings one, and the fields that store it."""
        token = token or new_token()
        if self.seat_of(digest(token)):
            raise refusals.TOKEN_IN_USE()
        fields = {token_field(seat): digest(token)}
        if self.field(push_field(seat)):  # Whoever had the old link subscribed by it.
            fields[push_field(seat)] = b""
        return token, fields

    def orders(self, seat: str, fighter: str) -> tuple[Order, ...]:
        stored = self._fields.get(orders_field(seat, fighter))
        return msgspec.json.decode(stored, type=tuple[Order, ...]) if stored else ()
