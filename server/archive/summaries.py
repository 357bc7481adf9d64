"""Summaries of public battles, stored beside their logs.

A summary is proposed before its commit, under that commit's hash. Only that of the log's head is ever read, so
one whose commit failed is never shown, and a head without a summary is not public.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ...domain.base.value import Value
from ...projections.listing import summary
from ...projections.search import terms
from ..base.clock import now
from ..storage.keys import battle_keys
from ..storage.router import Script
from ..storage.store import Store

_SUMMARIES = Script.beside(__file__, "summaries.lua")


class StoredSummary(Value):
    hash: str
    at: int
    terms: str
    view: msgspec.Raw


class Head(Value):
    """The end of a battle's log."""

    seq: int
    summary: StoredSummary | None


class Summaries:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def propose(self, id: str, view: Mapping[str, Any], hash: str, at: int) -> None:
        """`view` is the whole view after the commit that has this hash and time."""
        proposed = StoredSummary(hash, at, terms(view), msgspec.Raw(msgspec.json.encode(summary(view))))
        field = f"{view['seq']} {hash} {now()}"
        await self._store.run(_SUMMARIES, _keys(id), [field, msgspec.json.encode(proposed)])

    async def remove(self, id: str, seq: int) -> None:
        await self._store.redis.hdel(battle_keys(id).summaries, seq)

    async def clear(self, id: str) -> None:
        await self._store.redis.unlink(battle_keys(id).summaries)

    async def heads(self, ids: Sequence[str]) -> list[Head]:
        heads = await asyncio.gather(*(self._store.run(_SUMMARIES, _keys(id)) for id in ids))
        return [Head(seq, _read(stored)) for seq, stored in heads]


def _keys(id: str) -> list[str]:
    return [battle_keys(id).log, battle_keys(id).summaries]


def _read(stored: bytes) -> StoredSummary | None:
    try:
        return msgspec.json.decode(stored, type=StoredSummary) if stored else None
    except msgspec.DecodeError:  # One spoilt summary must not hide the rest.
        return None
