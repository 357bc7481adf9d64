"""Copying battles out of Redis while play goes on."""

from collections.abc import Sequence
from typing import Any

from ...domain.base.phrase import Reason, Refusal
from ...domain.log.commit import Commit, blank_battle, read_commit
from ...domain.model.refusals import CORRUPT
from ..battles.secrets import KEY
from ..storage.copies import Copy, Entry, stored_in
from ..storage.keys import battle_keys
from ..storage.router import Script
from ..storage.store import Store

PAGE_BYTES = 256 * 1024

NO_KEY = Reason("corrupt", "The battle's secrets are missing", "У боя пропали секретные данные")

_COPY, _PAGE = Script.beside(__file__, "copy.lua"), Script.beside(__file__, "copy_page.lua")


async def copy_battle(store: Store, id: str) -> Copy | None:
    """The log is cut where it ended when the secrets were read, so both tell of the same links."""
    own = battle_keys(id)
    while reply := await store.run(_COPY, (own.log, own.secrets, own.chat, own.parts)):
        top, secrets, chat = _entries(reply[0]), dict(_pairs(reply[1])), _entries(reply[2])
        log = await _log_until(store, id, top[0]) if top else []
        parts = await _parts(store, id, len(log)) if reply[3] else {}
        # Otherwise the log was replaced or deleted between two pages.
        if log[-1:] == top:
            secrets.pop(b"revision", None)
            return Copy(id, secrets, log, chat, parts)
    return None


def examine(copy: Copy) -> tuple[list[Commit], Refusal | None]:
    """The commits up to the first fault, and that fault."""
    commits: list[Commit] = []
    log = stored_in(copy)
    try:
        rules = blank_battle(log[0].line if log else b"").rules
        for seq, (entry, stored) in enumerate(zip(copy.log, log, strict=True), start=1):
            if entry.id != f"{seq}-0":
                raise CORRUPT(seq=seq)
            commits.append(read_commit(rules, stored, seq, commits[-1].hash if commits else ""))
    except Refusal as fault:
        return commits, fault
    return commits, None if KEY.encode() in copy.secrets else NO_KEY()


async def _parts(store: Store, id: str, last: int) -> dict[int, bytes]:
    values: list[bytes] = []
    while len(values) < last:
        values += await store.run(
            _PAGE, [battle_keys(id).parts], ("parts", len(values) + 1, last, PAGE_BYTES)
        )
    return {seq: value for seq, value in enumerate(values, start=1) if value}


async def _log_until(store: Store, id: str, top: Entry) -> list[Entry]:
    name, log = battle_keys(id).log, list[Entry]()
    while not log or log[-1].id != top.id:
        start = f"({log[-1].id}" if log else "-"
        if not (page := await store.run(_PAGE, [name], ("log", start, top.id, PAGE_BYTES))):
            break
        log += _entries(page)
    return log


def _entries(reply: Sequence[Any]) -> list[Entry]:
    return [Entry(id.decode(), _pairs(fields)) for id, fields in reply]


def _pairs(flat: Sequence[bytes]) -> tuple[tuple[bytes, bytes], ...]:
    return tuple(zip(flat[::2], flat[1::2], strict=True))
