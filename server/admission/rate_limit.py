"""How often one address or one seat may act, on one node."""

import time
from collections.abc import Generator
from contextlib import contextmanager
from typing import Literal

from ...domain.words import Phrase, Refusal
from .. import refusals

Activity = Literal["request", "socket", "create", "command", "chat", "preview", "heavy", "token", "key"]

PER_MINUTE: dict[Activity, int] = {
    "request": 6000,
    "socket": 3000,
    "create": 300,
    "command": 3000,
    "chat": 30,
    "preview": 600,
    "heavy": 30,
    "token": 300,
    "key": 10,
}
_NAMES: dict[Activity, Phrase] = {
    "request": Phrase("requests", "запросов"),
    "socket": Phrase("new connections", "новых подключений"),
    "create": Phrase("new battles", "новых боёв"),
    "command": Phrase("commands", "команд"),
    "chat": Phrase("chat messages", "сообщений в чат"),
    "preview": Phrase("previews", "предпросмотров"),
    "heavy": Phrase("costly requests", "тяжёлых запросов"),
    "token": Phrase("wrong links", "неверных ссылок"),
    "key": Phrase("wrong keys", "неверных ключей"),
}


class RateLimits:
    """Each caller has a bucket that holds a minute's allowance and refills evenly."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._full_at: dict[tuple[Activity, object], float] = {}

    def spend(self, activity: Activity, caller: object) -> None:
        if self._enabled:
            now = time.monotonic()
            full_at = max(self._full_at.get((activity, caller), now), now) + 60 / PER_MINUTE[activity]
            if full_at > now + 60:
                raise _too_many(activity)
            self._full_at[activity, caller] = full_at

    def check(self, activity: Activity, caller: object) -> None:
        """Refuse as `spend` would, and spend nothing. A guess is limited only if a right one is refused too."""
        full_at = self._full_at.get((activity, caller))
        if full_at and full_at + 60 / PER_MINUTE[activity] > time.monotonic() + 60:
            raise _too_many(activity)

    @contextmanager
    def trying_token(self, caller: object) -> Generator[None]:
        self.check("token", caller)
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "bad_token":
                self.spend("token", caller)
            raise

    def prune(self) -> None:
        now = time.monotonic()
        self._full_at = {bucket: at for bucket, at in self._full_at.items() if at > now}


def _too_many(activity: Activity) -> Refusal:
    return refusals.RATE_LIMITED(what=_NAMES[activity], count=PER_MINUTE[activity])
