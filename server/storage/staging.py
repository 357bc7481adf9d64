"""Storing a whole log at once. It is written a page at a time under keys that expire, and then renamed,
so a long log does not hold Redis up, and a failure leaves no half of a battle."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from secrets import token_hex

from ...domain.commit import Commit
from .. import refusals
from ..operations.backup_file import Copy, Entry
from .router import Script
from .store import Store, channel, id_field, key, script

PAGE = 100
_KEEP_SECONDS = 600
_PUBLISH = script(__file__, "adopt.lua")
# KEYS  1 a staged key   ARGV  1 its lifetime   2 a command   3... for each call, a count and that many arguments
_STAGE = Script("""#!lua
local n = 3
while n <= #ARGV do
  redis.call(ARGV[2], KEYS[1], unpack(ARGV, n + 1, n + ARGV[n]))
  n = n + ARGV[n] + 1
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
""")
_PARTS = {"log": "XADD", "ids": "HSET", "chat": "XADD"}

_Word = str | bytes | int
_Rows = Sequence[Sequence[_Word]]


async def stage(store: Store, battle: str, commits: Sequence[Commit], lines: Sequence[bytes]) -> None:
    log = [(f"{commit.seq}-0", "commit", line) for commit, line in zip(commits, lines, strict=True)]
    await _stage(store, _staged(battle), (log, _ids(commits), ()))


async def publish(store: Store, battle: str, count: int, secrets: Mapping[str, bytes]) -> None:
    keys = [*_staged(battle), *_final(battle)]
    if not await _publish(store, keys, (count, count, 0, 0, 1, "", channel(battle)), secrets.items()):
        raise refusals.UNAVAILABLE()


async def store_copy(
    store: Store, copy: Copy, commits: Sequence[Commit], *, revision: int, group: str, replace: bool
) -> bool:
    """Stage and publish a battle from a backup. False means that it is there already."""
    staged = _staged(copy.id, token_hex(4))  # What another attempt has left is not in the way.
    contents = _rows(copy.log), _ids(commits), _rows(copy.chat)
    await _stage(store, staged, contents)
    keys = [*staged, *_final(copy.id), key(copy.id, "snapshots"), key(copy.id, "cards")]
    terms = (*map(len, contents), int(replace), revision, group, channel(copy.id))
    return await _publish(store, keys, terms, copy.secrets.items())


async def _stage(store: Store, keys: Sequence[str], contents: Sequence[_Rows]) -> None:
    for name, command, rows in zip(keys, _PARTS.values(), contents, strict=True):
        for start in range(0, len(rows), PAGE):
            page = [word for row in rows[start : start + PAGE] for word in (len(row), *row)]
            await store.run(_STAGE, [name], [_KEEP_SECONDS, command, *page])


async def _publish(
    store: Store, keys: Sequence[str], terms: Sequence[_Word], secrets: Iterable[Sequence[_Word]]
) -> bool:
    status = await store.run(_PUBLISH, keys, [*terms, *chain.from_iterable(secrets)], durable=True)
    if status == b"incomplete":  # Redis lost a page in a restart.
        raise refusals.UNAVAILABLE()
    return status == b"stored"


def _rows(entries: Sequence[Entry]) -> _Rows:
    return [(entry.id, *chain.from_iterable(entry.fields)) for entry in entries]


def _ids(commits: Sequence[Commit]) -> _Rows:
    return [*{id_field(commit.seat, commit.id): commit.seq for commit in reversed(commits)}.items()]


def _staged(battle: str, mark: str = "") -> list[str]:
    return [key(battle, f"{part}-staged{mark}") for part in _PARTS]


def _final(battle: str) -> list[str]:
    return [key(battle, part) for part in (*_PARTS, "secrets")]
