"""The spectators' side of a battle: their chat and their number.

Neither is in the log. Anyone with the link can chat, and must not be able to move `seq` under the players,
take the place of the latest commit in an undo, or grow a log that is kept for ever.
"""

from typing import Literal

import msgspec

from ..domain import seats
from . import refusals
from .duties import now
from .protocol import ChatMessage, ChatPost
from .room import Room
from .store import Store, channel, key, reaching_redis

KEPT_MESSAGES = 200
COUNT_LIFETIME = 60_000


class Gallery:
    def __init__(self, room: Room, store: Store, node: str) -> None:
        self._room, self._redis, self._node = room, store.redis, node
        self._chat, self._counts = key(room.id, "chat"), key(room.id, "viewers")
        self._messages: list[ChatMessage] = []
        self._reported = 0
        self.viewers = 0

    def messages(self) -> list[ChatMessage]:
        return self._messages if self._room.history.battle.table.chat else []

    async def post(self, seat: str, post: ChatPost) -> str:
        if not self._room.history.battle.table.chat:
            raise refusals.CHAT_OFF()
        message = msgspec.json.encode(ChatMessage("", now(), self._role(seat), post.name, post.text))
        with reaching_redis():
            id = await self._redis.xadd(
                self._chat, {"message": message}, maxlen=KEPT_MESSAGES, approximate=False
            )
            await self._announce()
        return id.decode()

    async def remove(self, id: str) -> None:
        with reaching_redis():
            await self._redis.xdel(self._chat, id)
            await self._announce()

    async def report(self, spectators: int) -> None:
        """Record this node's spectators. The record lapses, so a dead node's are not counted for long."""
        if spectators or self._reported:
            with reaching_redis():
                pipe = self._redis.pipeline(transaction=False)
                pipe.hset(self._counts, self._node, f"{spectators} {now() + COUNT_LIFETIME}")
                await pipe.pexpire(self._counts, COUNT_LIFETIME).execute()
                if spectators != self._reported:
                    await self._announce()
            self._reported = spectators

    async def refresh(self) -> None:
        with reaching_redis():
            pipe = self._redis.pipeline(transaction=False)
            entries, counts = await pipe.xrange(self._chat).hvals(self._counts).execute()
        decode = msgspec.json.Decoder(ChatMessage).decode
        self._messages = [decode(fields[b"message"]).but(id=id.decode()) for id, fields in entries]
        reports = [[int(part) for part in count.split()] for count in counts]
        self.viewers = sum(count for count, lapses in reports if lapses > now())
        self._room.wake_watchers()

    async def _announce(self) -> None:
        await self._redis.spublish(channel(self._room.id), "gallery")

    def _role(self, seat: str) -> Literal["gm", "player", "spectator"]:
        battle = self._room.history.battle
        playing = any(battle.table.seats[id] == seat for id in battle.fighters)
        return "gm" if seat == seats.GM else "player" if playing else "spectator"
