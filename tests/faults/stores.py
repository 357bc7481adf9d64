"""The ways to run Redis: alone, inside `serve`, under a Sentinel, and as a cluster."""

import asyncio
import functools
import os

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from turnwright.server.private_redis import running_redis
from turnwright.server.redis_install import find_redis

from .processes import HOST, Process, reserve_port
from .waiting import PATIENCE, until

SETTINGS = {
    "bind": HOST,
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    "auto-aof-rewrite-percentage": 0,  # Faults need to know which file is being written.
    "repl-diskless-sync-delay": 0,
}

_binary = functools.cache(find_redis)


def log_key(battle):
    return f"tw:{{{battle}}}:log"


async def ask(url, *command):
    """One command on a connection of its own, so that no earlier fault can have broken it."""
    options = {"protocol": 2, "retry": Retry(NoBackoff(), 0), "socket_timeout": PATIENCE}
    async with Redis.from_url(url, **options) as client:
        return await client.execute_command(*command)


class RedisServer(Process):
    def __init__(self, stack, folder, **settings):
        super().__init__(stack, folder)
        self.url = f"redis://{HOST}:{self.port}"
        self._settings = SETTINGS | {"port": self.port} | settings

    async def start(self, *flags, dies_in_mid_write=False):
        """Python ignores SIGXFSZ. If Redis inherits that, a file that cannot grow gives it an error instead."""
        settings = [word for name, value in self._settings.items() for word in (f"--{name}", value)]
        self._spawn(*settings, *flags, restore_signals=dies_in_mid_write)
        await self.ready(self._answers)

    def _spawn(self, *flags, **options):
        self.spawn([_binary(), *flags], env=os.environ | {"LC_ALL": "C"}, **options)

    async def ask(self, *command):
        return await ask(self.url, *command)

    async def errors(self, kind):
        """How many error replies of this kind it has given."""
        return (await self.ask("INFO", "errorstats")).get(f"errorstat_{kind}", {"count": 0})["count"]

    @property
    def aof(self):
        (file,) = self.folder.glob("appendonlydir/*.incr.aof")
        return file

    async def _answers(self):
        try:
            return await self.ask("PING")
        except RedisError:
            return False


class Watchman(RedisServer):
    """A Sentinel process."""

    async def start(self, *lines):
        config = self.folder / "sentinel.conf"
        config.write_text("\n".join([f"port {self.port}", f"bind {HOST}", *lines, ""]))
        self._spawn(config, "--sentinel")
        await self.ready(self._answers)


class Store:
    """Each kind has `start`, the `flags` for a node, and its `primaries`."""

    def home_of(self, key):
        return self.primaries[0]

    async def head(self, battle):
        ((id, _),) = await self.home_of(log_key(battle)).ask(
            "XREVRANGE", log_key(battle), "+", "-", "COUNT", 1
        )
        return int(id.partition(b"-")[0])

    async def log(self, battle):
        """The stored lines by their stream ids, read with none of the server's code."""
        entries = await self.home_of(log_key(battle)).ask("XRANGE", log_key(battle), "-", "+")
        return {int(id.partition(b"-")[0]): fields[b"commit"] for id, fields in entries}


class Single(Store):
    def __init__(self, stack, folder):
        self.primaries = [RedisServer(stack, folder / "redis")]
        self.url = self.primaries[0].url

    async def start(self):
        await self.primaries[0].start()


class Private(Store):
    """The Redis that the first node starts and supervises."""

    def __init__(self, stack, folder):
        self.data, self.primaries = folder / "data", [self]
        self.flags = ["--data", self.data]
        stack.push_async_callback(until, "the private Redis ends", self._gone)

    async def start(self):
        pass

    async def ask(self, *command):
        async with running_redis(self.data) as url:
            return url and await ask(url, *command)

    async def pid(self):
        """None while it is away."""
        try:
            return (info := await self.ask("INFO", "server")) and info["process_id"]
        except RedisError:
            return None

    async def _gone(self):
        return not await self.pid()


class Sentinel(Store):
    """A primary, a replica and one Sentinel, which is slow to judge unless a fault has told it to hurry."""

    SERVICE = "battles"

    def __init__(self, stack, folder, wait_replicas=1):
        self.primary, self.replica = (RedisServer(stack, folder / f"redis-{n}") for n in (1, 2))
        self.watchman = Watchman(stack, folder / "sentinel")
        url = f"redis+sentinel://{HOST}:{self.watchman.port}/{self.SERVICE}"
        self.flags = ["--redis-url", url, "--wait-replicas", wait_replicas]

    @property
    def primaries(self):
        return [self.primary]

    async def start(self):
        await self.primary.start()
        await self.start_replica()
        await until("the replica is in step", self._replicating)
        await self.watchman.start(
            f"sentinel monitor {self.SERVICE} {HOST} {self.primary.port} 1",
            f"sentinel down-after-milliseconds {self.SERVICE} {PATIENCE * 1000}",
            f"sentinel failover-timeout {self.SERVICE} 5000",
        )
        periods = {"info-period": 300, "publish-period": 100, "tilt-period": 1000}
        await self.watchman.ask("SENTINEL", "DEBUG", *(word for pair in periods.items() for word in pair))
        await self.in_step()

    async def start_replica(self):
        await self.replica.start("--replicaof", HOST, self.primary.port)

    async def fail_over(self):
        """With the primary dead or frozen: wait for Sentinel to notice, and to promote the replica."""

        async def promoted():
            _, port = await self.watchman.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.SERVICE)
            return int(port) == self.replica.port

        await self.watchman.ask("SENTINEL", "SET", self.SERVICE, "down-after-milliseconds", 500)
        await until("Sentinel promotes the replica", promoted)
        await self.watchman.ask("SENTINEL", "SET", self.SERVICE, "down-after-milliseconds", PATIENCE * 1000)
        self.primary, self.replica = self.replica, self.primary
        assert (await self.primary.ask("ROLE"))[0] == b"master"

    async def in_step(self):
        async def known():
            replicas = await self.watchman.ask("SENTINEL", "REPLICAS", self.SERVICE)
            seen = [dict(zip(fields[::2], fields[1::2], strict=True)) for fields in replicas]
            return [(int(one[b"port"]), one[b"flags"], one[b"master-link-status"]) for one in seen] == [
                (self.replica.port, b"slave", b"ok")
            ]

        await until("the replica is in step", self._replicating)
        await until("Sentinel knows the replica", known)

    async def _replicating(self):
        try:
            return (await self.replica.ask("INFO", "replication")).get("master_link_status") == "up"
        except RedisError:  # It drops its clients as it changes roles.
            return False


class Cluster(Store):
    """Three primaries, with a third of the slots each."""

    def __init__(self, stack, folder):
        self._buses = [reserve_port(stack) for _ in range(3)]
        self.primaries = [
            RedisServer(stack, folder / f"redis-{n}", **{"cluster-enabled": "yes", "cluster-port": bus})
            for n, bus in enumerate(self._buses, start=1)
        ]
        self._owners = [self.primaries[slot % 3] for slot in range(REDIS_CLUSTER_HASH_SLOTS)]
        self._owners.sort(key=self.primaries.index)
        seeds = ",".join(f"{HOST}:{server.port}" for server in self.primaries)
        self.flags = ["--redis-url", f"redis+cluster://{seeds}"]

    def home_of(self, key):
        return self._owners[key_slot(key.encode())]

    async def start(self):
        await asyncio.gather(*(server.start() for server in self.primaries))
        for epoch, server in enumerate(self.primaries, start=1):
            first = self._owners.index(server)
            await server.ask("CLUSTER", "ADDSLOTSRANGE", first, first + self._owners.count(server) - 1)
            await server.ask("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for server in self.primaries:
            for other, bus in zip(self.primaries, self._buses, strict=True):
                await server.ask("CLUSTER", "MEET", HOST, other.port, bus)
        await until("the cluster is whole", self._whole)

    async def begin_move(self, key, target):
        slot, source = key_slot(key.encode()), self.home_of(key)
        await target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", await source.ask("CLUSTER", "MYID"))
        await source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", await target.ask("CLUSTER", "MYID"))

    async def move_keys(self, key, target, *names):
        await self.home_of(key).ask("MIGRATE", HOST, target.port, "", 0, PATIENCE * 1000, "KEYS", *names)

    async def finish_move(self, key, target):
        slot, source = key_slot(key.encode()), self.home_of(key)
        while names := await source.ask("CLUSTER", "GETKEYSINSLOT", slot, 100):
            await self.move_keys(key, target, *names)
        id = await target.ask("CLUSTER", "MYID")
        for server in dict.fromkeys([target, source, *self.primaries]):
            await server.ask("CLUSTER", "SETSLOT", slot, "NODE", id)
        self._owners[slot] = target

    async def _whole(self):
        return all([b"cluster_state:ok" in await server.ask("CLUSTER", "INFO") for server in self.primaries])
