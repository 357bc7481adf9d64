"""A room together with its sockets, chat and viewers on this node."""

import time
from functools import partial

from ...domain.base.phrase import Refusal
from ..base.tasks import Tasks
from ..battles.room import Room
from ..feeds.broadcast import Broadcast
from ..feeds.chat import BattleChat
from ..feeds.feed import Feed
from ..feeds.followers import Followers
from ..feeds.viewers import ViewerCount
from ..storage.listener import CHAT_OR_VIEWERS, SUBSCRIBED, Listener

COUNT_DELAY_SECONDS = 0.5


class LiveBattle:
    def __init__(self, room: Room, node: str, tasks: Tasks, listener: Listener) -> None:
        self.room = room
        self.chat, self._viewers = BattleChat(room), ViewerCount(room, node)
        self.broadcast = Broadcast(room, self.chat, self._viewers)
        self.feeds = Followers()
        self.used = time.monotonic()
        self.asked: tuple[float, str | None] | None = None
        """When someone last read the battle over HTTP, and from which address."""
        self._tasks, self._listener = tasks, listener
        room.wake = self._wake

    def enter(self, feed: Feed) -> None:
        if not self.feeds and not self.broadcast.closed:
            self._listener.follow(self.room.id)
        self.feeds.add(feed)
        if feed.wants_chat:
            self._refresh_chat_and_viewers()
        self._recount(feed)

    def leave(self, feed: Feed) -> None:
        self.feeds.discard(feed)
        if not self.feeds and not self.broadcast.closed:
            self._listener.drop(self.room.id)
        self._recount(feed)
        self._let_go_if_done()

    def close(self, close_reason: Refusal | None = None) -> None:
        """End each socket once its command in flight is answered. With no reason, it is to come back."""
        self.broadcast.closed, self.broadcast.close_reason = True, close_reason
        self._listener.drop(self.room.id)
        self.feeds.wake()
        self._let_go_if_done()

    def _let_go_if_done(self) -> None:
        """The room and this object hold each other, and the collector seldom looks for such old cycles."""
        if self.broadcast.closed and not self.feeds:
            self.room.wake = lambda: None

    def hear(self, notice: str) -> None:
        room = self.room
        if notice.isascii() and notice.isdecimal():
            if int(notice) > room.history.seq:
                self._tasks.start(("commit", room.id), partial(room.reach, int(notice)))
            return
        if notice != CHAT_OR_VIEWERS:
            self._tasks.start(("refresh", room.id), room.refresh)
        if notice in (CHAT_OR_VIEWERS, SUBSCRIBED) and any(feed.wants_chat for feed in self.feeds):
            self._refresh_chat_and_viewers()

    async def heartbeat(self) -> None:
        """Tell every socket the head, as Redis has it: this makes up for any notice that was lost."""
        try:
            await self.room.refresh()
        finally:
            self.broadcast.beat += 1
            self._wake()
        await self._report()
        self.hear(CHAT_OR_VIEWERS)

    def _wake(self) -> None:
        self.broadcast.outdate()
        self.feeds.wake()

    def _refresh_chat_and_viewers(self) -> None:
        self._tasks.start(("chat", self.room.id), self.chat.refresh)
        self._tasks.start(("viewers", self.room.id), self._viewers.refresh)

    def _recount(self, feed: Feed) -> None:
        if feed.is_spectator:
            self._tasks.start(("count", self.room.id), self._report, delay=COUNT_DELAY_SECONDS)

    async def _report(self) -> None:
        await self._viewers.report(len(self.feeds.spectators))
