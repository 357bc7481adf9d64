"""`turnwright rebuild` and `turnwright rekey`."""

from typing import Any

from ...domain.base.phrase import Lang, Phrase
from ...server.operations.rebuilding import Rebuilder
from ...server.operations.rekeying import change_all_keys
from ...server.settings import Settings
from .output import progress_bar, tell, warn
from .storage import opened_store

REBUILDING = Phrase("Rebuilding", "Пересборка")
SKIPPED = Phrase("Skipped battle {id}: {why}", "Бой {id} пропущен: {why}")
DONE = Phrase(
    "Battles rebuilt: {done}. Skipped: {skipped}.", "Пересобрано боёв: {done}. Пропущено: {skipped}."
)
REKEYED = Phrase("Every battle has a new dice key.", "У каждого боя теперь новый ключ костей.")


async def rebuild(lang: Lang, **redis: Any) -> int:
    async with opened_store(**redis) as store:
        rebuilder = Rebuilder(store, Settings().bot_pause)
        ids, skipped = await rebuilder.battles(), 0
        with progress_bar(REBUILDING, len(ids), lang) as progress:
            for id in ids:
                if fault := await rebuilder.rebuild(id):
                    skipped += 1
                    warn(SKIPPED(id=id, why=fault.phrase), lang)
                progress.update()
            await rebuilder.finish()
    tell(DONE(done=len(ids) - skipped, skipped=skipped), lang)
    return 1 if skipped else 0


async def rekey(lang: Lang, **redis: Any) -> None:
    async with opened_store(**redis) as store:
        await change_all_keys(store)
    tell(REKEYED, lang)
