"""`turnwright rebuild`."""

import logging
import os
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from tqdm import tqdm

from ...domain.words import Lang, Phrase, Reason, Refusal, say
from ...server.private_redis import folder_in, private_redis, running_redis
from ...server.rebuilding import Rebuilder
from ...server.redis_install import RedisUnavailable, find_redis
from ...server.settings import Settings
from ...server.store import Store
from . import phrases as p
from .screen import safe

NO_DATA = Reason(
    "invalid",
    "No battles are kept in {folder}. Name the server's folder with --data, or its Redis with --redis-url",
    "В папке {folder} нет боёв. Укажите папку сервера в --data или его Redis в --redis-url",
)
NO_REDIS = Phrase("Cannot use Redis: {why}", "Не удаётся работать с Redis: {why}")
REBUILDING = Phrase("Rebuilding", "Пересборка")
SKIPPED = Phrase("Skipped battle {id}: {why}", "Бой {id} пропущен: {why}")
DONE = Phrase(
    "Battles rebuilt: {done}. Skipped: {skipped}.", "Пересобрано боёв: {done}. Пропущено: {skipped}."
)


async def rebuild(arguments: Namespace) -> int:
    logging.getLogger("turnwright.server.storage").setLevel(
        logging.ERROR
    )  # Its failures are told below, once.
    try:
        async with AsyncExitStack() as stack:
            url = arguments.redis_url or await _redis_in(arguments.data, stack)
            store = await stack.enter_async_context(aclosing(await Store.open(url)))
            return await _rebuild(Rebuilder(store, Settings().bot_pause), arguments.lang)
    except RedisUnavailable as error:
        print(error, file=sys.stderr)
    except Refusal as refusal:
        if refusal.code != "unavailable":
            raise
        print(say(NO_REDIS(why=refusal.__cause__), arguments.lang), file=sys.stderr)
    return 1


async def _rebuild(rebuilder: Rebuilder, lang: Lang) -> int:
    ids, skipped = await rebuilder.battles(), 0
    with tqdm(total=len(ids), desc=say(REBUILDING, lang), unit=say(p.BATTLE_UNIT, lang)) as progress:
        for id in ids:
            if fault := await rebuilder.rebuild(id):
                skipped += 1
                progress.write(safe(say(SKIPPED(id=id, why=fault.phrase), lang)), file=sys.stderr)
            progress.update()
        await rebuilder.finish()
    print(say(DONE(done=len(ids) - skipped, skipped=skipped), lang))
    return 1 if skipped else 0


async def _redis_in(data: Path, stack: AsyncExitStack) -> str:
    """The URL of the Redis that a running server keeps in this folder, or else of one started for us."""
    if not os.path.isdir(folder_in(data)):  # noqa: ASYNC240, PTH112 - Path.is_dir raises where it may not look
        raise NO_DATA(folder=data)
    running = await stack.enter_async_context(running_redis(data))
    return running or await stack.enter_async_context(private_redis(find_redis(), data))
