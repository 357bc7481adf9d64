"""A battle's chat.

It is not in the log. Anyone with the link can chat, and must not be able to move `seq` under the players,
take the place of the latest commit in an undo, or grow a log that is kept for ever.
"""

import msgspec
from msgspec.json import encode

from ...domain.model import seats
from ..base import refusals
from ..base.clock import now
from ..battles.room import Room
from ..protocol import ChatMessage, ChatPost
from ..storage.keys import battle_keys, channel
from ..storage.listener import CHAT_OR_VIEWERS

KEPT_MESSAGES = 200

_decode = msgspec.json.Decoder(ChatMessage).decode


class BattleChat:
    def __init__(self, room: Room) -> None:
        self._room, self._redis, self._key = room, room.store.redis, battle_keys(room.id).chat
        self._messages: list[ChatMessage] = []

    def messages(self) -> list[ChatMessage]:
        return self._messages if self._room.history.battle.table.chat else []

    async def post(self, seat: str, post: ChatPost) -> str:
        battle = self._room.history.battle
        if not battle.table.chat:
            raise refusals.CHAT_OFF()
        role = "gm" if seat == seats.GM else "player" if seat in battle.seats_playing() else "spectator"
        message = encode(ChatMessage("", now(), role, post.name, post.text))
        id = await self._redis.xadd(self._key, {"message": message}, maxlen=KEPT_MESSAGES, approximate=False)
        await self._redis.spublish(channel(self._room.id), CHAT_OR_VIEWERS)
        return id.decode()

    async def remove(self, id: str) -> None:
        await self._redis.xdel(self._key, id)
        await self._redis.spublish(channel(self._room.id), CHAT_OR_VIEWERS)

    async def refresh(self) -> None:
        entries = await self._redis.xrange(self._key)
        messages = [_decode(fields[b"message"]).but(id=id.decode()) for id, fields in entries]
        if messages != self._messages:
            self._messages = messages
            self._room.wake()
