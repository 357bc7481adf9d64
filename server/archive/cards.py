"""Cards: a public battle as the archive shows it after one commit.

A card is stored beside the log, before its commit and under that commit's hash. Only the card of the log's
head is ever read, so one whose commit failed is never shown, and a head without a card is not public.
"""

import asyncio
from collections.abc import Sequence

import msgspec

from ...domain.battle import Battle
from ...domain.commit import Commit
from ...domain.value import Value
from ...projections.listing import label
from ...projections.view import view
from ..storage.store import Store, key, script

_CARDS = script(__file__, "cards.lua")


class Card(Value):
    label: str
    at: int
    view: msgspec.Raw


class Head(Value):
    """The end of a battle's log."""

    seq: int
    card: Card | None


class Cards:
    def __init__(self, store: Store) -> None:
        self._store, self._redis = store, store.redis

    async def put(self, id: str, battle: Battle, commit: Commit) -> None:
        card = Card(label(battle, commit), commit.at, msgspec.Raw(msgspec.json.encode(view(battle))))
        await self._store.run(_CARDS, _keys(id), [_field(commit), msgspec.json.encode(card)])

    async def remove(self, id: str, commit: Commit) -> None:
        await self._redis.hdel(key(id, "cards"), _field(commit))

    async def clear(self, id: str) -> None:
        await self._redis.delete(key(id, "cards"))

    async def heads(self, ids: Sequence[str]) -> list[Head]:
        heads = await asyncio.gather(*(self._store.run(_CARDS, _keys(id)) for id in ids))
        return [Head(seq, _read(card)) for seq, card in heads]


def _keys(id: str) -> list[str]:
    return [key(id, "log"), key(id, "cards")]


def _field(commit: Commit) -> str:
    return f"{commit.seq} {commit.hash}"


def _read(card: bytes) -> Card | None:
    try:
        return msgspec.json.decode(card, type=Card) if card else None
    except msgspec.DecodeError:  # One spoilt card must not hide the rest.
        return None
