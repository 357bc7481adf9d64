"""A battle's sockets on this node, and the order in which they hear of a change."""

import asyncio
from collections.abc import Iterator
from typing import Protocol

ROUND = 128
"""Spectators served in one turn of the event loop, so that a crowd does not hold up other battles."""


class Follower(Protocol):
    is_spectator: bool
    wants_chat: bool

    def pump(self) -> None: ...


class Audience:
    """Players first. A spectator whose turn comes late gets all that has happened by then."""

    def __init__(self) -> None:
        self.players: set[Follower] = set()
        self.spectators: set[Follower] = set()
        self._unserved: list[Follower] = []
        self._stale = False

    def __len__(self) -> int:
        return len(self.players) + len(self.spectators)

    def __iter__(self) -> Iterator[Follower]:
        yield from self.players
        yield from self.spectators

    def add(self, feed: Follower) -> None:
        (self.spectators if feed.is_spectator else self.players).add(feed)

    def discard(self, feed: Follower) -> None:
        (self.spectators if feed.is_spectator else self.players).discard(feed)

    def wake(self) -> None:
        for feed in self.players:
            feed.pump()
        self._stale = True
        if not self._unserved:
            self._serve()

    def _serve(self) -> None:
        if not self._unserved:
            self._unserved, self._stale = list(self.spectators), False
        for feed in self._unserved[-ROUND:]:
            feed.pump()
        if len(self._unserved) > ROUND:
            del self._unserved[-ROUND:]
        else:
            self._unserved = list(self.spectators) if self._stale else []
            self._stale = False
        if self._unserved:
            asyncio.get_running_loop().call_soon(self._serve)
