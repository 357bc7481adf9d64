"""Hearing from Redis that a battle has changed."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from redis import RedisError

from .store import Store, channel

log = logging.getLogger(__name__)

SUBSCRIBED = "subscribed"
RETRY_SECONDS = 0.5


class Listener:
    """A notice only wakes a room, which then reads the stream; a lost one delays and loses nothing."""

    def __init__(self, store: Store, hear: Callable[[str, str], None]) -> None:
        self._store, self._hear = store, hear
        self._wanted: set[str] = set()
        self._changed = asyncio.Event()

    def follow(self, battle: str) -> None:
        self._wanted.add(battle)
        self._changed.set()

    def drop(self, battle: str) -> None:
        self._wanted.discard(battle)
        self._changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._listen()
            except* (RedisError, OSError) as errors:
                log.debug("Lost the subscription: %s", errors.exceptions[0])
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        # A bare connection, because redis-py's PubSub reconnects by itself and hides the gap.
        connection: Any = self._store.redis.connection_pool.make_connection()
        try:
            await connection.connect()
            async with asyncio.TaskGroup() as group:
                group.create_task(self._subscribe(connection))
                group.create_task(self._read(connection))
        finally:
            await connection.disconnect(nowait=True)

    async def _subscribe(self, connection: Any) -> None:
        followed: set[str] = set()
        while True:
            self._changed.clear()
            commands = [("SSUBSCRIBE", channel(battle)) for battle in self._wanted - followed]
            commands += [("SUNSUBSCRIBE", channel(battle)) for battle in followed - self._wanted]
            followed = set(self._wanted)
            if commands:
                await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
            await self._changed.wait()

    async def _read(self, connection: Any) -> None:
        while True:
            kind, name, payload = await connection.read_response(timeout=float("inf"))
            battle = name.decode().partition("{")[2].removesuffix("}")
            if kind == b"smessage":
                self._hear(battle, payload.decode())
            elif kind == b"ssubscribe":  # Whatever was published before this moment never came.
                self._hear(battle, SUBSCRIBED)
