"""`turnwright rebuild`."""

import sys
from argparse import Namespace

from tqdm import tqdm

from ...domain.words import Lang, Phrase, say
from ...server.operations.rebuilding import Rebuilder
from ...server.settings import Settings
from . import phrases as p
from .screen import safe
from .storage import with_store

REBUILDING = Phrase("Rebuilding", "Пересборка")
SKIPPED = Phrase("Skipped battle {id}: {why}", "Бой {id} пропущен: {why}")
DONE = Phrase(
    "Battles rebuilt: {done}. Skipped: {skipped}.", "Пересобрано боёв: {done}. Пропущено: {skipped}."
)


async def rebuild(arguments: Namespace) -> int:
    return await with_store(
        arguments, lambda store: _rebuild(Rebuilder(store, Settings().bot_pause), arguments.lang)
    )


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
