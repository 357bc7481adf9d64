"""`turnwright delete`."""

import signal
import sys
from argparse import Namespace
from functools import partial

from redis import RedisError

from ...domain.base.phrase import Lang, Phrase, Refusal, joined, say
from ...server.base.refusals import UNKNOWN_BATTLE
from ...server.battles.log_reader import LogReader
from ...server.operations.daily_backups import DailyBackups
from ...server.operations.deleting import delete_battle, keys_of
from ...server.storage.data_folder import folder_in
from ...server.storage.reserve import Reserve
from ...server.storage.scrubbing import RewriteForbidden, rewrite_files
from ...server.storage.store import Store
from .screen import safe
from .storage import battle_id, with_store

ABOUT = Phrase("Battle {id}: {names}. Commits: {seq}.", "Бой {id}: {names}. Записей: {seq}.")
UNREADABLE = Phrase("Battle {id} cannot be read: {why}", "Бой {id} не читается: {why}")
SURE = Phrase("Delete it for good? [y/N] ", "Удалить его навсегда? [д/Н] ")
KEPT = Phrase("Nothing is deleted. --yes skips the question.", "Ничего не удалено. --yes пропускает вопрос.")
DELETED = Phrase("Battle {id} is deleted.", "Бой {id} удалён.")
STILL_ON_DISK = Phrase(
    "Its text stays in Redis's files until they are next rewritten: {why}",
    "Его текст останется в файлах Redis до их следующей перезаписи: {why}",
)


async def delete(arguments: Namespace) -> int:
    return await with_store(arguments, partial(_delete, battle_id(arguments.battle), arguments))


async def _delete(id: str, arguments: Namespace, store: Store) -> int:
    lang = arguments.lang
    backups = None if arguments.redis_url else DailyBackups(store, arguments.data)
    if not (await keys_of(store, id) or (backups and await backups.holds(id))):
        print(say(UNKNOWN_BATTLE().phrase, lang), file=sys.stderr)
        return 1
    if not arguments.yes and not _confirmed(await _describe(store, id), lang):
        print(say(KEPT, lang), file=sys.stderr)
        return 1
    await store.check_allowed()
    if backups:
        Reserve(folder_in(arguments.data)).give_all()
    await delete_battle(store, id)
    complete = await _rewrite_files(store, lang)
    if backups:
        complete &= not await backups.scrub({id})
    print(say(DELETED(id=id), lang))
    return 0 if complete else 1


async def _rewrite_files(store: Store, lang: Lang) -> bool:
    """Whether all was done that this Redis allows."""
    try:
        await rewrite_files(store)
    except RedisError as error:
        print(say(STILL_ON_DISK(why=error), lang), file=sys.stderr)
        return isinstance(error, RewriteForbidden)
    return True


async def _describe(store: Store, id: str) -> Phrase:
    try:
        battle = (await LogReader(store, id).load()).battle
    except Refusal as refusal:
        return UNREADABLE(id=id, why=refusal.phrase)
    names = battle.title or joined(fighter.name for fighter in battle.fighters.values())
    return ABOUT(id=id, names=names, seq=battle.seq)


def _confirmed(about: Phrase, lang: Lang) -> bool:
    print(safe(say(about, lang)), say(SURE, lang), sep="\n", end="", file=sys.stderr, flush=True)
    # asyncio's own handler would put Ctrl-C off until the line was entered.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return sys.stdin.buffer.readline().decode(errors="replace").strip().lower() in ("y", "yes", "д", "да")
    finally:
        signal.signal(signal.SIGINT, handler)
