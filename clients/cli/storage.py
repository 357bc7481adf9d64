"""How an operator's command reaches the battles: through Redis, with or without a server beside it."""

import logging
import os
import re
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from redis import OutOfMemoryError, RedisError

from ...domain.base.limits import ID_PATTERN
from ...domain.base.phrase import Phrase, Reason, Refusal, say
from ...server import storage
from ...server.base.logs import without_secrets
from ...server.local_redis.private_redis import private_redis, running_redis
from ...server.local_redis.redis_install import find_redis
from ...server.storage.connection import RedisUnavailable
from ...server.storage.data_folder import folder_in
from ...server.storage.store import Store
from ..link import Link

NO_DATA = Reason(
    "invalid",
    "No battles are kept in {folder}. Name the server's folder with --data, or its Redis with --redis-url",
    "В папке {folder} нет боёв. Укажите папку сервера в --data или его Redis в --redis-url",
)
NO_REDIS = Phrase("Cannot use Redis: {why}", "Не удаётся работать с Redis: {why}")
FULL = Phrase(
    "it is at its memory ceiling (--max-memory, or its own maxmemory), or its disk is nearly full",
    "он достиг предела памяти (--max-memory или его собственный maxmemory), или его диск почти заполнен",
)
LOST_DATA = Phrase("it has lost what was just written", "он потерял только что записанное")


async def with_store(
    arguments: Namespace, work: Callable[[Store], Awaitable[int]], *, create: bool = False
) -> int:
    """The exit code of `work`, or 1 if Redis fails it. With `create`, battles are to be put there."""
    logging.getLogger(storage.__name__).setLevel(logging.ERROR)  # Its failures are told below, once.
    try:
        async with AsyncExitStack() as stack:
            url = arguments.redis_url or await _redis_in(arguments, stack, create)
            store = await Store.open(
                url,
                getattr(arguments, "wait_replicas", None),
                to_keep=create,
                accept_loss=create and arguments.accept_data_loss,
            )
            return await work(await stack.enter_async_context(aclosing(store)))
    except RedisUnavailable as error:
        failure = str(error)
    except RedisError as error:
        failure = say(NO_REDIS(why=error), arguments.lang)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        cause = FULL if isinstance(refusal.__cause__, OutOfMemoryError) else refusal.__cause__
        failure = say(NO_REDIS(why=cause or LOST_DATA), arguments.lang)
    print(without_secrets(failure), file=sys.stderr)
    return 1


def battle_id(text: str) -> str:
    """From an id or a link."""
    return text if re.fullmatch(ID_PATTERN, text) else Link.parse(text).battle


async def _redis_in(arguments: Namespace, stack: AsyncExitStack, create: bool) -> str:
    """The URL of the Redis that a running server keeps in this folder, or else of one started for us."""
    data: Path = arguments.data
    if not (create or os.path.isdir(folder_in(data))):  # noqa: ASYNC240, PTH112 - Path.is_dir raises where it may not look
        raise NO_DATA(folder=data)
    running = await stack.enter_async_context(running_redis(data))
    return running or await stack.enter_async_context(private_redis(find_redis(), data, arguments.max_memory))
