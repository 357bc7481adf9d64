"""The address of a battle, with or without a seat."""

import re
from typing import Self

from ..domain.limits import ID_PATTERN
from ..domain.value import Value
from ..domain.words import Reason, Refusal

BAD_LINK = Reason(
    "invalid",
    "That is not a battle's link. One looks like http://host:8080/b/ID or http://host:8080/b/ID#TOKEN",
    "Это не ссылка на бой. Она выглядит так: http://host:8080/b/ID или http://host:8080/b/ID#TOKEN",
)

_LINK = re.compile(rf"(https?://[^?#\s]+)/b/({ID_PATTERN})/?(?:\?([^#]*))?(?:#([\w-]*))?", re.ASCII)


class _BadLink(Refusal, ValueError):
    """A `ValueError` to programs, which the command line can still tell in either language."""


class Link(Value):
    server: str
    battle: str
    token: str | None = None
    at: int | None = None
    """The commit that a link to a moment names."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError` for a text that is no battle's link."""
        if not (match := _LINK.fullmatch(text.strip())):
            raise _BadLink(BAD_LINK.code, BAD_LINK().phrase)
        moment = re.search(r"(?:^|&)at=([0-9]{1,15})(?:&|$)", match[3] or "")
        return cls(match[1], match[2], match[4] or None, int(moment[1]) if moment else None)

    def __str__(self) -> str:
        """The token rides in the fragment, which browsers send to no server."""
        moment = "" if self.at is None else f"?at={self.at}"
        return f"{self.server}/b/{self.battle}{moment}" + (f"#{self.token}" if self.token else "")
