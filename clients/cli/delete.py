"""`turnwright delete`."""

import signal
import sys
from argparse import Namespace
from functools import partial

from ...domain.words import Lang, Phrase, Refusal, joined, say
from ...server.battles.chronicle import Chronicle
from ...server.operations.deleting import delete_battle, keys_of
from ...server.refusals import UNKNOWN_BATTLE
from ...server.storage.store import Store
from .screen import safe
from .storage import battle_id, with_store

ABOUT = Phrase("Battle {id}: {names}. Commits: {seq}.", "Бой {id}: {names}. Записей: {seq}.")
UNREADABLE = Phrase("Battle {id} cannot be read: {why}", "Бой {id} не читается: {why}")
SURE = Phrase("Delete it for good? [y/N] ", "Удалить его навсегда? [д/Н] ")
KEPT = Phrase("Nothing is deleted. --yes skips the question.", "Ничего не удалено. --yes пропускает вопрос.")
DELETED = Phrase("Battle {id} is deleted.", "Бой {id} удалён.")


async def delete(arguments: Namespace) -> int:
    return await with_store(arguments, partial(_delete, battle_id(arguments.battle), arguments))


async def _delete(id: str, arguments: Namespace, store: Store) -> int:
    lang = arguments.lang
    if not await keys_of(store, id):
        print(say(UNKNOWN_BATTLE().phrase, lang), file=sys.stderr)
        return 1
    if not arguments.yes and not _confirmed(await _describe(store, id), lang):
        print(say(KEPT, lang), file=sys.stderr)
        return 1
    await delete_battle(store, id)
    print(say(DELETED(id=id), lang))
    return 0


async def _describe(store: Store, id: str) -> Phrase:
    try:
        battle = (await Chronicle(store, id).stretch()).battle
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
