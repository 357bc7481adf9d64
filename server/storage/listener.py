"""Hearing from Redis that a battle has changed."""

import asyncio
import logging
from collections.abc import Callable

from redis import RedisError

from ..base.tasks import Tasks
from .connection import TIMEOUT_SECONDS, pack_command
from .keys import battle_in, channel
from .location import Address
from .store import Store

log = logging.getLogger(__name__)

SUBSCRIBED = "subscribed"
CHAT_OR_VIEWERS = "gallery"
"""Any other notice is the seq of a new commit, or tells of changed secrets."""
RETRY_SECONDS = 0.5
PING_SECONDS = 5

Hear = Callable[[str, str], None]


class Listener:
    """A notice only wakes a room, which then reads the stream; a lost one delays and loses nothing."""

    def __init__(self, store: Store, tasks: Tasks, hear: Hear) -> None:
        self._store, self._tasks, self._hear = store, tasks, hear
        self._subscriptions: dict[Address, _Subscription] = {}
        self._homes: dict[str, _Subscription] = {}

    def follow(self, battle: str) -> None:
        address = self._store.topology.locate(channel(battle))
        if not (subscription := self._subscriptions.get(address)):
            subscription = self._subscriptions[address] = _Subscription(self._store, address, self._hear)
        if self._homes.get(battle) is not subscription:
            self.drop(battle)
            self._homes[battle] = subscription
            if subscription.want(battle):
                self._tasks.start(subscription, subscription.run)

    def drop(self, battle: str) -> None:
        if subscription := self._homes.pop(battle, None):
            subscription.forget(battle)

    def rehome(self) -> None:
        """After a failover, or when slots have moved."""
        for battle in list(self._homes):
            self.follow(battle)


class _Subscription:
    """The subscriptions on one server. The connection is bare, as redis-py's PubSub reconnects and hides the gap."""

    def __init__(self, store: Store, address: Address, hear: Hear) -> None:
        self._store, self._hear = store, hear
        self._connection = store.location.servers.connection(address)
        self._wanted: set[str] = set()
        self._unsent: set[str] = set()
        self._changed, self._heard = asyncio.Event(), asyncio.Event()
        self._running = False

    def want(self, battle: str) -> bool:
        """Returns whether `run` must be started."""
        self._wanted.add(battle)
        self._tell(battle)
        was_running, self._running = self._running, True
        return not was_running

    def forget(self, battle: str) -> None:
        self._wanted.discard(battle)
        self._tell(battle)

    def _tell(self, battle: str) -> None:
        self._unsent.add(battle)
        self._changed.set()

    async def run(self) -> None:
        try:
            while self._wanted:
                try:
                    await self._listen()
                except* (RedisError, OSError) as errors:
                    log.debug("Lost the subscription: %s", errors.exceptions[0])
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._running = False

    async def _listen(self) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._connection.connect()
            self._unsent = set(self._wanted)
            async with asyncio.TaskGroup() as group:
                group.create_task(self._subscribe())
                group.create_task(self._read())
                group.create_task(self._ping())
        finally:
            await self._connection.disconnect(nowait=True)

    async def _subscribe(self) -> None:
        while True:
            self._changed.clear()
            battles, self._unsent = self._unsent, set()
            commands = [
                ("SSUBSCRIBE" if id in self._wanted else "SUNSUBSCRIBE", channel(id)) for id in battles
            ]
            if commands:
                await self._connection.send_packed_command(map(pack_command, commands), check_health=False)
            await self._changed.wait()

    async def _ping(self) -> None:
        """A firewall that forgets a connection closes nothing, and then it only looks quiet."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            self._heard.clear()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._connection.send_packed_command(pack_command(("PING",)), check_health=False)
                await self._heard.wait()

    async def _read(self) -> None:
        while True:
            reply = await self._connection.read_response()
            self._heard.set()
            if reply in (b"PONG", [b"pong", b""]):  # The first comes while nothing is subscribed to.
                continue
            kind, name, payload = reply
            if kind == b"smessage" and payload.endswith(self._store.signature):
                continue
            battle = battle_in(name.decode())
            if kind == b"smessage":
                self._hear(battle, payload.decode(errors="replace").partition(" ")[0])
            elif kind == b"ssubscribe":  # Whatever was published before this moment never came.
                self._hear(battle, SUBSCRIBED)
            elif battle in self._wanted:  # A cluster ends the subscriptions of a slot that leaves.
                self._tell(battle)
