"""A new dice key for a battle that may have lost commits: one of those may have shown the next secret."""

import secrets

from ...domain.base.phrase import Refusal
from ...domain.engine.adoption import Adopt
from ...domain.log.commit import NOT_FOR_US
from ...domain.log.draft import Draft, draft_commit
from ...domain.log.history import History
from ...domain.model.seats import GM
from ..battles.log_reader import LogReader
from ..battles.vault import KEY, Vault
from ..clock import now
from ..settings import Settings
from ..storage.store import Basis, Store, Write
from .rebuilding import Rebuilder


def with_new_key(history: History, command: Adopt) -> tuple[Draft, bytes]:
    key = secrets.token_bytes(32)
    return draft_commit(history, command, GM, secrets.token_hex(16), now(), key, b""), key


async def change_all_keys(store: Store) -> None:
    """A battle that has ended gets one too, since an undo can reopen it."""
    rebuilder = Rebuilder(store, Settings().bot_pause)
    for id in await rebuilder.battles():
        try:
            while not await _change_key(store, id):
                pass
        except Refusal as refusal:
            if refusal.code not in ("corrupt", "unknown_battle", *NOT_FOR_US):  # Nobody can roll in those.
                raise
        else:
            await rebuilder.rebuild(id)


async def _change_key(store: Store, id: str) -> bool:
    history, vault = await LogReader(store, id).load(), Vault(await store.secrets(id))
    draft, key = with_new_key(history, Adopt("restore", id, lost=True, by=GM))
    basis = Basis(history.seq, history.head, vault.revision)
    status, _ = await store.append(id, GM, draft.commit.id, basis, Write(draft.stored, {KEY: key}))
    return status == "stored"
