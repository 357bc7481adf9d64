"""The private Redis's data folder: where Redis works, and the daily backups and damaged files beside it."""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from .keys import channel

KEPT = 7
KEEP_DAMAGED_SECONDS = 7 * 86400


def folder_in(data: Path) -> Path:
    """Where Redis works, inside a data folder."""
    return data.absolute() / "redis"


def backups_in(data: Path) -> Path:
    return data / "backups"


def backup_of_day(data: Path, at: int) -> Path:
    return backups_in(data) / f"{datetime.fromtimestamp(at / 1000, UTC):%Y-%m-%d}.jsonl.gz"


def backup_files(data: Path) -> list[Path]:
    """The newest first."""
    return sorted(backups_in(data).glob("????-??-??.jsonl.gz"), reverse=True)


def bytes_to_come(data: Path) -> int:
    """What a week of backups like the newest would add. One more is written before the oldest goes."""
    with suppress(FileNotFoundError):  # It has just been rotated away.
        if sizes := [path.stat().st_size for path in backup_files(data)[:KEPT]]:
            return max((KEPT + 1) * sizes[0] - sum(sizes), sizes[0])
    return 0


def discard_damaged(folder: Path, erased: Collection[str] = ()) -> None:
    """Remove the kept copies that are a week old, or that hold one of these battles."""
    for copy in folder.glob("damaged-*.aof"):
        is_old = time.time() - copy.stat().st_mtime > KEEP_DAMAGED_SECONDS
        if is_old or any(_mentions(copy, channel(battle).encode()) for battle in erased):
            copy.unlink(missing_ok=True)


def _mentions(path: Path, key: bytes) -> bool:
    with path.open("rb") as file:
        return any(key in line for line in file)
