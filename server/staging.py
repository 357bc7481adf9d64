"""Storing a whole log at once. It is written a page at a time under keys that expire, and then renamed,
so a long log does not hold Redis up, and a failure leaves no half of a battle."""

from collections.abc import Mapping, Sequence

from ..domain.commit import Commit
from . import refusals
from .storage.router import Script
from .store import Store, id_field, key, script

PAGE = 500
_KEEP_SECONDS = 600
_PUBLISH = script("adopt.lua")
_STAGE = Script("""#!lua
for n = 2, #ARGV, 3 do
  redis.call('XADD', KEYS[1], ARGV[n] .. '-0', 'commit', ARGV[n + 1])
  redis.call('HSET', KEYS[2], ARGV[n + 2], ARGV[n])
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[2], ARGV[1])
""")


async def stage(store: Store, battle: str, commits: Sequence[Commit], lines: Sequence[bytes]) -> None:
    for start in range(0, len(commits), PAGE):
        page = zip(commits[start : start + PAGE], lines[start : start + PAGE], strict=True)
        arguments = [
            part for commit, line in page for part in (commit.seq, line, id_field(commit.seat, commit.id))
        ]
        await store.run(_STAGE, _staged(battle), [_KEEP_SECONDS, *arguments])


async def publish(store: Store, battle: str, count: int, secrets: Mapping[str, bytes]) -> None:
    keys = [*_staged(battle), *(key(battle, part) for part in ("log", "ids", "secrets"))]
    fields = [part for pair in secrets.items() for part in pair]
    stored = await store.run(_PUBLISH, keys, [count, *fields], durable=True)
    if not stored:  # Redis lost a page in a restart.
        raise refusals.UNAVAILABLE()


def _staged(battle: str) -> list[str]:
    return [key(battle, "staged-commits"), key(battle, "staged-commands")]
