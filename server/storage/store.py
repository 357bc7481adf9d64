"""A battle's log and secrets in Redis."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, Self

from redis import RedisError

from ..local_redis.redis_install import RedisUnavailable
from .fitness import inspect
from .location import Location
from .router import Router, Script

GRACE = 60_000
"""Milliseconds for which a hint, written before its commit, waits for that commit to be stored."""


def script(module_file: str, name: str) -> Script:
    """A Lua file that lies beside a module."""
    return Script(Path(module_file).with_name(name).read_text())


_APPEND, _READ, _CONFIRM = (
    script(__file__, "append.lua"),
    script(__file__, "read.lua"),
    script(__file__, "confirm.lua"),
)
# With a shebang and no flags, Redis refuses a script whenever it could not take a write.
_WRITABLE = "#!lua\nreturn 1"
_SET_SECRET = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then -- The battle may just have been deleted.
  redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
  redis.call('HINCRBY', KEYS[1], 'revision', 1)
  redis.call('SPUBLISH', ARGV[1], 'secrets')
end
""")

Status = Literal["stored", "repeated", "behind", "current"]


class Basis(NamedTuple):
    """The state of a battle on which a decision rested."""

    seq: int
    hash: str
    revision: int


class Reading(NamedTuple):
    lines: list[bytes]
    end: int
    """The seq of the log's last commit."""
    revision: int
    """That of the secrets."""


def channel(battle: str) -> str:
    """The braces are a hash tag: all of a battle's keys fall into one cluster slot."""
    return f"tw:{{{battle}}}"


def key(battle: str, part: str) -> str:
    return f"tw:{{{battle}}}:{part}"


def id_field(seat: str, id: str) -> str:
    """Where a command's id is remembered. The length keeps a seat with a colon apart from another."""
    return f"{len(seat)}:{seat}:{id}"


class Store(Router):
    @classmethod
    async def open(cls, url: str, wait_replicas: int = 0, *, to_keep: bool = True) -> Self:
        """Connect. Unless battles are only to be taken out of this Redis, check that it is fit to keep them."""
        try:
            location = Location.read(url)
            location.servers.connection(location.seeds[0])
        except (TypeError, ValueError) as error:
            raise RedisUnavailable(f"The Redis URL cannot be used: {error}") from None
        store = cls(location, wait_replicas)
        try:
            await inspect(store, to_keep=to_keep)
        except RedisError as error:
            await store.aclose()
            raise RedisUnavailable(f"Cannot use Redis: {error}") from None
        return store

    async def check_writable(self) -> None:
        probes = (self.call_at(at, ("EVAL", _WRITABLE, 0), durable=True) for at in self.topology.primaries)
        await asyncio.gather(*probes)

    async def append(
        self, battle: str, seat: str, id: str, basis: Basis, line: bytes, secrets: Mapping[str, bytes]
    ) -> tuple[Status, int]:
        """Store a commit. With an empty line, only check for a repeat and that `basis` is current."""
        keys = key(battle, "log"), key(battle, "ids"), key(battle, "secrets")
        args = [channel(battle), id_field(seat, id), *basis, line, self.signature]
        for pair in secrets.items():
            args += pair
        status, seq = await self.run(_APPEND, keys, args, durable=True)
        return status.decode(), seq

    async def read(self, battle: str, first: int, count: int) -> Reading:
        end, revision, *lines = await self.run(
            _READ, (key(battle, "log"), key(battle, "secrets")), (first, count)
        )
        return Reading(lines, end, revision)

    async def confirm(self, battle: str, seq: int, line: bytes) -> bool:
        """Whether the replicas, too, have this commit. Seq 0 asks only that the primary still has replicas."""
        if not self.replicas:
            return True
        keys = key(battle, "log"), key(battle, "secrets")
        return bool(await self.run(_CONFIRM, keys, (seq, line[-66:-2]), durable=True))

    async def secrets(self, battle: str) -> dict[str, bytes]:
        fields = await self.redis.hgetall(key(battle, "secrets"))
        return {name.decode(): value for name, value in fields.items()}

    async def set_secret(self, battle: str, name: str, value: bytes) -> None:
        await self.run(_SET_SECRET, [key(battle, "secrets")], (channel(battle), name, value), durable=True)
