"""The address of a battle, with or without a seat."""

import re
from typing import Self

from ..domain.value import Value
from ..domain.words import Reason

BAD_LINK = Reason(
    "invalid",
    "That is not a battle's link. One looks like http://host:8080/b/ID or http://host:8080/b/ID#TOKEN",
    "Это не ссылка на бой. Она выглядит так: http://host:8080/b/ID или http://host:8080/b/ID#TOKEN",
)


class Link(Value):
    server: str
    battle: str
    token: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (
            match := re.fullmatch(
                r"(https?://[^?#\s]+)/b/([0-9a-z]+)/?(?:\?[^#]*)?(?:#([\w-]*))?", text.strip(), re.ASCII
            )
        ):
            raise BAD_LINK()
        return cls(match[1], match[2], match[3] or None)

    def __str__(self) -> str:
        """The token rides in the fragment, which browsers send to no server."""
        return f"{self.server}/b/{self.battle}" + (f"#{self.token}" if self.token else "")
