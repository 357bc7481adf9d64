"""A room together with its audience on this node."""

import time
from functools import partial
from typing import Protocol

from .chores import Chores
from .gallery import Gallery
from .listener import SUBSCRIBED, Listener
from .presenter import Presenter
from .room import Room
from .store import Store

COUNT_DELAY_SECONDS = 0.5


class Follower(Protocol):
    is_spectator: bool
    wants_chat: bool

    def wake(self) -> None: ...
    def beat(self) -> None: ...
    async def dismiss(self) -> None: ...


class Hall:
    def __init__(self, room: Room, store: Store, node: str, chores: Chores, listener: Listener) -> None:
        self.room = room
        self.presenter = Presenter(room)
        self.gallery = Gallery(room, store, node)
        self.feeds: set[Follower] = set()
        self.used = time.monotonic()
        self._chores, self._listener = chores, listener

    def enter(self, feed: Follower) -> None:
        if not self.feeds:
            self._listener.follow(self.room.id)
        self.feeds.add(feed)
        self.room.watchers.add(feed)
        if feed.wants_chat:
            self._refresh_gallery()
        self._recount(feed)

    def leave(self, feed: Follower) -> None:
        self.feeds.discard(feed)
        self.room.watchers.discard(feed)
        if not self.feeds:
            self._listener.drop(self.room.id)
        self._recount(feed)

    def hear(self, notice: str) -> None:
        room = self.room
        if notice.isdecimal():
            if int(notice) > room.history.seq:
                self._chores.start(("commit", room.id), partial(room.refresh, unless_at=int(notice)))
            return
        if notice != "gallery":
            self._chores.start(("refresh", room.id), room.refresh)
        if notice in ("gallery", SUBSCRIBED) and any(feed.wants_chat for feed in self.feeds):
            self._refresh_gallery()

    async def pulse(self) -> None:
        """Tell every socket the head, as Redis has it: this makes up for any notice that was lost."""
        try:
            await self.room.refresh()
        finally:
            for feed in list(self.feeds):
                feed.beat()
        await self._report()
        self.hear("gallery")

    def _refresh_gallery(self) -> None:
        self._chores.start(("gallery", self.room.id), self.gallery.refresh)

    def _recount(self, feed: Follower) -> None:
        if feed.is_spectator:
            self._chores.start(("count", self.room.id), self._report, delay=COUNT_DELAY_SECONDS)

    async def _report(self) -> None:
        await self.gallery.report(sum(feed.is_spectator for feed in self.feeds))
