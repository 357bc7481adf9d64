"""Whether a Redis can be trusted with the only copy of every battle."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from typing import Self

from redis import RedisError, ResponseError

from .connection import RedisUnavailable
from .keys import battle_keys, channel, key
from .location import Address, Location
from .router import Router

log = logging.getLogger(__name__)

ACL_RULES = "~tw:* &tw:* +@all -@dangerous +info"
SYNC_PROBES = 3

# A script does not roll back, so a right that is missing must show before any commit is tried.
_ACCESS = f"""
if not string.find(redis.call('INFO', 'replication'), 'role:master') then
  return redis.error_reply('ERR it is a replica. Give the URL of its primary')
end
local needs = {{
  {{ 'XADD', '{battle_keys("id").log}', '*', 'commit', '' }}, {{ 'HSET', '{battle_keys("id").ids}', 'id', '1' }},
  {{ 'ZADD', 'tw:agenda', '0', '' }}, {{ 'SPUBLISH', '{channel("id")}', '' }}, {{ 'SSUBSCRIBE', '{channel("id")}' }},
}}
for _, command in ipairs(needs) do
  if not redis.acl_check_cmd(unpack(command)) then
    return redis.error_reply('ERR its user may not ' .. command[1] .. ' ' .. command[2] .. '. Allow it {ACL_RULES}')
  end
end
"""
_ALLOWED = "#!lua flags=no-writes,allow-stale" + _ACCESS
# With a shebang and no flags, Redis refuses a script whenever it could not take a write.
_WRITABLE = "#!lua" + _ACCESS
_TOUCH = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"


class CheckedRouter(Router):
    url: str

    @classmethod
    async def open(
        cls, url: str, wait_replicas: int | None = None, *, to_keep: bool = True, accept_loss: bool = False
    ) -> Self:
        """Connect. Unless battles are only to be taken out of this Redis, check that it is fit to keep them."""
        try:
            location = Location.read(url)
            location.servers.connection(location.seeds[0])
        except (TypeError, ValueError) as error:
            raise RedisUnavailable(f"The Redis URL cannot be used: {error}") from None
        store = cls(location, wait_replicas)
        store.url = url
        try:
            await store.topology.refresh()
            for address in store.topology.primaries:
                _refuse_unusable(await store.info(address), location)
            if to_keep:
                await store.check_fit(accept_loss=accept_loss)
        except RedisError as error:
            await store.aclose()
            raise RedisUnavailable(f"Cannot use Redis: {error}") from None
        return store

    async def check_writable(self) -> None:
        probes = (self.call_at(at, ("EVAL", _WRITABLE, 0), durable=True) for at in self.topology.primaries)
        await asyncio.gather(*probes)

    async def check_readable(self) -> None:
        await asyncio.gather(*(self.call_at(at, ("EVAL", _ALLOWED, 0)) for at in self.topology.primaries))

    async def check_allowed(self) -> None:
        """Raise RedisError for a replica, or a user who lacks a right. A Redis that is full passes."""
        for address in self.topology.primaries:
            await self.connections[address].call(("EVAL", _ALLOWED, 0))

    async def check_fit(self, *, accept_loss: bool) -> None:
        """Raise RedisError if a primary, or a replica that may take its place, can lose what it confirms."""
        await self.check_allowed()
        for primary in self.topology.primaries:
            for address in (primary, *await self.followers(primary)):
                try:
                    info = await self.info(address)
                except RedisError:
                    if address == primary:
                        raise
                    continue  # A replica that is away is no reason to stay down.
                await self._judge(address, info, accept_loss)
            await self._warn_of_replicas(primary)

    async def _judge(self, address: Address, info: dict[str, str], accept_loss: bool) -> None:
        place = address and f" at {address}"
        # The volatile policies delete only keys that expire, and no part of a battle does.
        if (policy := info.get("maxmemory_policy", "")).startswith("allkeys-"):
            raise RedisError(
                f"its maxmemory-policy{place}, {policy}, can delete battles. Set it to noeviction"
            )
        if not (weakness := await self._weakness(address, info)):
            return
        if not accept_loss:
            raise RedisError(
                f"it{place} {weakness}, or accept the risk with --accept-data-loss (TURNWRIGHT_ACCEPT_DATA_LOSS=1)"
            )
        log.warning("Redis%s %s", place, weakness)

    async def _weakness(self, address: Address, info: dict[str, str]) -> str | None:
        if info.get("aof_enabled") == "0":
            return (
                "has appendonly no, so a crash loses every move since its last snapshot. "
                "Set appendonly yes and appendfsync always"
            )
        fsync = await self.setting(address, "appendfsync")
        if fsync is None and address in self.topology.primaries:
            fsync = await self._observed_fsync(address)
        if fsync not in ("always", None):
            return f"has appendfsync {fsync}, so a crash can lose acknowledged moves. Set appendfsync always"
        if await self.setting(address, "no-appendfsync-on-rewrite") == "yes":
            return (
                "has no-appendfsync-on-rewrite yes, so a crash during a rewrite can lose acknowledged moves. "
                "Set it to no"
            )
        if await self.setting(address, "aof-load-truncated") == "yes":
            return (
                "has aof-load-truncated yes, so a write torn by a crash can later replace an acknowledged move. "
                "Set it to no"
            )
        return None

    async def _observed_fsync(self, address: Address) -> str | None:
        """Where CONFIG is forbidden: only under `always` is each write on the disk by the time of its reply."""
        connection, names = self.connections[address], (key(f"@{n}", "probe") for n in count())
        name = next(name for name in names if self.topology.locate(name) == address)
        with suppress(ResponseError):  # Redis 7.0 has no WAITAOF.
            for _ in range(SYNC_PROBES):
                await connection.call(("EVAL", _TOUCH, 1, name))
                if not (await connection.call(("WAITAOF", 0, 0, 0)))[
                    0
                ]:  # Valkey would sync for one who waits.
                    return "everysec or no"
            return "always"
        log.warning(
            "Redis%s does not tell its appendfsync. Unless it is always, a crash can lose acknowledged moves",
            address and f" at {address}",
        )
        return None

    async def _warn_of_replicas(self, primary: Address) -> None:
        place, wanted = primary and f" at {primary}", self.connections[primary].replicas
        replicas = int((await self.info(primary)).get("connected_slaves", 0))
        if replicas < wanted:
            log.warning(
                "Redis%s has %d replicas of the %d to wait for: nothing can be stored yet. See --wait-replicas",
                *(place, replicas, wanted),
            )
        elif replicas and self.connections.wanted == 0 and self.location.kind != "single":
            log.warning("Redis%s can fail over and lose acknowledged moves, under --wait-replicas 0", place)


def _refuse_unusable(info: dict[str, str], location: Location) -> None:
    if int((version := info.get("redis_version", "0")).partition(".")[0]) < 7:
        raise RedisError(f"it is version {version}, and Turnwright needs 7.0 or newer")
    if "sentinel_masters" in info:
        raise RedisError("it is a sentinel. Give its URL as redis+sentinel://host:port/SERVICE")
    if info.get("cluster_enabled") == "1" and location.kind != "cluster":
        raise RedisError("it is part of a cluster. Give its URL as redis+cluster://host:port")
