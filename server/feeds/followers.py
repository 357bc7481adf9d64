"""A battle's sockets on this node, and the order in which they hear of a change."""

import asyncio
from collections.abc import Iterator

from .feed import Feed

ROUND = 128
"""Spectators served in one turn of the event loop, so that a crowd does not hold up other battles."""


class Followers:
    """Players first. A spectator whose turn comes late gets all that has happened by then."""

    def __init__(self) -> None:
        self.players: dict[Feed, None] = {}
        self.spectators: dict[Feed, None] = {}
        """An ordered set: visiting sockets in allocation order reduces cache misses."""
        self._unserved: list[Feed] = []
        self._stale = False

    def __len__(self) -> int:
        return len(self.players) + len(self.spectators)

    def __iter__(self) -> Iterator[Feed]:
        yield from self.players
        yield from self.spectators

    def add(self, feed: Feed) -> None:
        (self.spectators if feed.is_spectator else self.players)[feed] = None

    def discard(self, feed: Feed) -> None:
        (self.spectators if feed.is_spectator else self.players).pop(feed, None)

    def wake(self) -> None:
        for feed in self.players:
            feed.pump()
        if self._unserved:
            self._stale = True
        elif len(self.spectators) > ROUND:
            self._unserved = list(self.spectators)
            asyncio.get_running_loop().call_soon(self._serve)
        else:
            for feed in self.spectators:
                feed.pump()

    def _serve(self) -> None:
        for feed in self._unserved[-ROUND:]:
            feed.pump()
        del self._unserved[-ROUND:]
        if self._stale and not self._unserved:
            self._unserved, self._stale = list(self.spectators), False
        if self._unserved:
            asyncio.get_running_loop().call_soon(self._serve)
