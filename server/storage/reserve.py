"""A file that holds disk space back for the private Redis, in case something else fills the disk.

Deleting frees nothing until the append-only file is rewritten, and the new file is written beside the old.
So the reserve is as long as the old one.
"""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from ...domain.base.limits import MIB

NO_WRITES = 1
"""Under a `maxmemory` of one byte, Redis refuses what would grow its file, and can still be read and deleted from."""
MARGIN = 8 * MIB
"""For what is written between two looks at the disk."""
STEP = MIB
"""Enough to start, and for small writes."""


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / "reserve"

    def kept_free(self) -> int:
        """Free bytes that are spoken for: by a rewrite, and by what the reserve is yet to take."""
        return self._for_rewrite() + max(self._wanted() - _size(self._path), 0)

    def spare(self) -> int:
        """Free bytes beyond those that a rewrite needs."""
        return self._free() - self._for_rewrite()

    def adjust(self) -> None:
        """Follow the size of the data, but never take what a rewrite needs."""
        held, wanted = _size(self._path), self._wanted()
        if held > wanted:
            os.truncate(self._path, wanted)
        elif (more := min(wanted - held, self.spare() - MARGIN)) > 0:
            with suppress(OSError):  # Something else was quicker, and the next look will show it.
                self._grow(more)
        elif held > self._stored() + STEP:
            self.give_step()

    def give_step(self) -> None:
        """On a disk that is full, free a little."""
        if self._free() >= STEP // 2:
            return
        if held := _size(self._path):
            os.truncate(self._path, max(held - STEP, 0))
        else:  # Redis's logs have the last blocks that we can spare.
            for log in self._folder.glob("redis*.log"):
                os.truncate(log, 0)

    def give_all(self) -> None:
        """Before a rewrite, unless there is room for it anyway."""
        if self.spare() < MARGIN:
            self._path.unlink(missing_ok=True)

    def _grow(self, more: int) -> None:
        with self._path.open("ab") as file:
            if sys.platform == "linux":
                os.posix_fallocate(file.fileno(), file.tell(), more)
            else:
                file.writelines(bytes(min(left, MIB)) for left in range(more, 0, -MIB))

    def _for_rewrite(self) -> int:
        """One that is under way has taken a part of its room."""
        return max(self._stored() - sum(map(_size, self._folder.glob("temp-*.aof"))), 0)

    def _wanted(self) -> int:
        return self._stored() // MIB * MIB + MARGIN

    def _stored(self) -> int:
        return sum(map(_size, self._folder.glob("appendonlydir/appendonly.aof.*.*")))

    def _free(self) -> int:
        return shutil.disk_usage(self._folder).free


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
