"""A battle's log and secrets in Redis."""

import logging
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ..domain.value import Value
from . import refusals

log = logging.getLogger(__name__)

PAGE = 500
TIMEOUT_SECONDS = 5
GRACE = 60_000
"""Milliseconds for which a hint, written before its commit, waits for that commit to be stored."""

# With a shebang and no flags, Redis refuses a script whenever it could not take a write.
_WRITABLE = "#!lua\nreturn 1"
_SET_SECRET = """#!lua
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
redis.call('HINCRBY', KEYS[1], 'revision', 1)
redis.call('SPUBLISH', ARGV[1], 'secrets')
"""

Status = Literal["stored", "repeated", "behind", "current"]


class Basis(Value):
    """The state of a battle on which a decision rested."""

    seq: int
    hash: str
    revision: int


def channel(battle: str) -> str:
    """The braces are a hash tag: all of a battle's keys fall into one cluster slot."""
    return f"tw:{{{battle}}}"


def key(battle: str, part: str) -> str:
    return f"{channel(battle)}:{part}"


def id_field(seat: str, id: str) -> str:
    """Where a command's id is remembered. The length keeps a seat with a colon apart from another."""
    return f"{len(seat)}:{seat}:{id}"


@contextmanager
def reaching_redis() -> Generator[None]:
    """A failed call may or may not have been applied, so the caller is told to repeat it under its id."""
    try:
        yield
    except (RedisError, OSError) as error:
        log.warning("Redis did not answer: %s", error)
        raise refusals.UNAVAILABLE() from error


class Store:
    def __init__(self, url: str) -> None:
        pool: Any = BlockingConnectionPool.from_url(  # pyright: ignore[reportUnknownMemberType]
            url,
            max_connections=64,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # A silent retry would run a script twice.
            protocol=2,
        )
        self.redis: Any = Redis.from_pool(pool)  # Its annotations mix the sync and async clients.
        self._append = self.redis.register_script(Path(__file__).with_name("append.lua").read_text())

    async def aclose(self) -> None:
        await self.redis.aclose()

    async def check_writable(self) -> None:
        with reaching_redis():
            await self.redis.eval(_WRITABLE, 0)

    async def append(
        self, battle: str, seat: str, id: str, basis: Basis, line: bytes, secrets: Mapping[str, bytes]
    ) -> tuple[Status, int]:
        """Store a commit. With an empty line, only check for a repeat and that `basis` is current."""
        keys = [key(battle, "log"), key(battle, "ids"), key(battle, "secrets")]
        args = [channel(battle), id_field(seat, id), basis.seq, basis.hash, basis.revision, line]
        with reaching_redis():
            status, seq = await self._append(
                keys, [*args, *(part for pair in secrets.items() for part in pair)]
            )
        return status.decode(), seq

    async def read(self, battle: str, start: int) -> tuple[Sequence[bytes], int]:
        """A page of commits from `start` on, and then the revision of the secrets."""
        with reaching_redis():
            pipe = self.redis.pipeline(transaction=False)
            pipe.xrange(key(battle, "log"), min=start, count=PAGE).hget(key(battle, "secrets"), "revision")
            entries, revision = await pipe.execute()
        return [fields.get(b"commit", b"") for _, fields in entries], int(revision or 0)

    async def secrets(self, battle: str) -> dict[str, bytes]:
        with reaching_redis():
            fields = await self.redis.hgetall(key(battle, "secrets"))
        return {name.decode(): value for name, value in fields.items()}

    async def set_secret(self, battle: str, name: str, value: bytes) -> None:
        with reaching_redis():
            await self.redis.eval(_SET_SECRET, 1, key(battle, "secrets"), channel(battle), name, value)
