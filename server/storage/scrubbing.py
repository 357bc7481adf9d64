"""Getting deleted text out of Redis's files, which keep every write until they are rewritten."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from secrets import token_hex

from redis import RedisError, ResponseError

from .location import Address
from .router import Router, even_if_full

log = logging.getLogger(__name__)

KEY = "tw:scrubs"
"""Bookings, each scored by the rewrites that it still awaits."""
PAUSE_KEY = "tw:scrubs:pause"
"""Whoever sets it does the work, and nobody starts again until it expires."""

SETTLE_SECONDS = 0.5
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 60, 3600
PAUSE_TO_WORK = 20
"""Any GM can book a rewrite, so rewriting may take only a small share of the time."""
POLL_SECONDS = 0.05

_FORBIDDEN = ("no permissions", "unknown command")


class RewriteForbidden(RedisError):
    pass


async def book_scrub(router: Router, battle: str) -> None:
    """Call it just before a write that erases something of this battle.

    Two rewrites follow: one at once, and one after the pause, in case the write was slow to land.
    """
    with even_if_full():
        await router.durably.zadd(KEY, {f"{battle} {token_hex(4)}": 2})


class Scrubber:
    def __init__(self, router: Router, scrub_copies: Callable[[set[str]], Awaitable[bool]] | None) -> None:
        """`scrub_copies` says whether it is done, or is to be called again."""
        self._router, self._scrub_copies = router, scrub_copies

    async def look(self) -> None:
        if await self._router.redis.exists(KEY):
            with even_if_full():
                await self._work_off()

    async def _work_off(self) -> None:
        redis = self._router.redis
        if not await redis.set(PAUSE_KEY, "", nx=True, px=int(PAUSE_SECONDS * 1000)):
            await redis.expire(PAUSE_KEY, LONGEST_PAUSE_SECONDS, lt=True)  # Redis's clock may have gone back.
            return
        bookings: list[tuple[bytes, float]] = await redis.zrange(KEY, 0, -1, withscores=True)
        await asyncio.sleep(SETTLE_SECONDS)
        began = time.monotonic()
        done = await self._scrub({booking.decode().partition(" ")[0] for booking, _ in bookings})
        pause = max(PAUSE_SECONDS, PAUSE_TO_WORK * (time.monotonic() - began))
        await redis.set(PAUSE_KEY, "", px=int(pause * 1000))
        if done:
            await asyncio.gather(*(self._count_off(*booking) for booking in bookings))

    async def _scrub(self, battles: set[str]) -> bool:
        done = True
        try:
            await rewrite_files(self._router)
        except RewriteForbidden as error:
            log.warning("Erased text stays in Redis's files until it next rewrites them: %s", error)
        except RedisError as error:
            log.warning("Erased text is still in Redis's files, and they will be rewritten later: %s", error)
            done = False
        if self._scrub_copies:  # They come last, since they can take minutes.
            done &= await self._scrub_copies(battles)
        return done

    async def _count_off(self, booking: bytes, awaited: float) -> None:
        redis = self._router.redis
        await (redis.zadd(KEY, {booking: 1}, xx=True) if awaited > 1 else redis.zrem(KEY, booking))


async def rewrite_files(router: Router) -> None:
    """On every server, since a battle's slot may have moved. Raises RedisError."""
    for primary in router.topology.primaries:
        for address in (primary, *await router.followers(primary)):
            appends = (await router.info(address)).get("aof_enabled") == "1"
            if appends:
                await _run_to_its_end(router, address, "BGREWRITEAOF", "aof_last_bgrewrite_status")
            schedule = await router.setting(address, "save")
            if schedule or (schedule is None and not appends):
                await _run_to_its_end(router, address, "BGSAVE", "rdb_last_bgsave_status")


async def _run_to_its_end(router: Router, address: Address, command: str, status: str) -> None:
    before = await _idle(router, address)  # One that is under way began before the text was deleted.
    try:
        await router.connections[address].call((command,))
    except ResponseError as error:
        if any(words in str(error) for words in _FORBIDDEN):
            raise RewriteForbidden(f"{command} is forbidden. Allow it, or have it run") from None
        if "in progress" not in str(error):
            raise
        return await _run_to_its_end(router, address, command, status)
    after = await _idle(router, address)
    if after.get(status) != "ok" or after.get("run_id") != before.get("run_id"):
        raise RedisError(f"{command} failed, as Redis's own log tells")


async def _idle(router: Router, address: Address) -> dict[str, str]:
    busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    while "1" in map((info := await router.info(address)).get, busy):  # noqa: ASYNC110 - Redis sends no word
        await asyncio.sleep(POLL_SECONDS)
    return info
