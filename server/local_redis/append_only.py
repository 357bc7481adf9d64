"""The private Redis's append-only files, looked over while it is stopped.

Redis loads a file that was cut between two commands without a word. So the watchdog notes how long each file has
grown, and a start compares.
"""

import json
import logging
import os
import shutil
import time
from pathlib import Path
from typing import Any

import hiredis

from ..storage.connection import pack_command
from .redis_watchdog import FILES, NOTES, sizes_in

log = logging.getLogger(__name__)

_BLOCK = 1 << 16


class AppendOnly:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loss_mark = folder / "needs-new-keys"
        self._sizes: dict[str, int] = {}

    @property
    def may_have_lost(self) -> bool:
        """It holds through any crash, until `forget_loss`."""
        return self._loss_mark.exists()

    def forget_loss(self) -> None:
        self._loss_mark.unlink()

    def look_over(self) -> bool:
        """Mend the tail, and tell of a loss. Returns whether the files are just as Redis left them."""
        for unfinished in self._folder.glob("temp-*.aof"):  # Of a killed rewrite. It may hold deleted text.
            unfinished.unlink()
        noted, final = self._notes()
        self._sizes = sizes_in(self._folder)
        zeros = self._cut_zeros()
        as_left = self._sizes == noted and (final or not noted)
        if missing := _missing(noted, self._sizes):
            self._mark_loss()
            log.error(
                "The files in %s are %d bytes shorter than Redis left them: acknowledged moves are lost. "
                "Daily backups are in %s",
                *(self._folder / FILES, missing, self._folder.with_name("backups")),
            )
        elif zeros and not as_left:
            self._mark_loss()
        # Unless Redis was seen to die in it, the write may have been acknowledged.
        if (dropped := self._cut_torn_write()) and not as_left:
            self._mark_loss()
            log.warning("The append-only file was cut inside a write, whose %d bytes are dropped", dropped)
        return as_left and not self.may_have_lost

    def _notes(self) -> tuple[dict[str, int], bool]:
        try:
            notes = json.loads((self._folder / NOTES).read_bytes())
            return notes["sizes"], notes["final"]
        except (FileNotFoundError, ValueError):
            return {}, False

    def _last_file(self) -> str:
        return max((name for name in self._sizes if ".incr." in name), key=_number, default="")

    def _cut_torn_write(self) -> int:
        """Redis would cut only the last command, and leave its MULTI open for a later EXEC to carry out."""
        if not (name := self._last_file()):
            return 0
        path = self._folder / FILES / name
        if (end := _end_of_whole_writes(path)) is None or end >= self._sizes[name]:
            return 0
        os.truncate(path, end)
        return self._sizes[name] - end

    def _cut_zeros(self) -> bool:
        """A power cut can leave a file its length without its data. Every command ends in a line feed."""
        if not (name := self._last_file()):
            return False
        path, size = self._folder / FILES / name, self._sizes[name]
        if (end := _end_of_data(path, size)) == size:
            return False
        copy = shutil.copyfile(path, self._folder / f"damaged-{time.time_ns()}.aof")
        os.truncate(path, end)
        self._sizes[name] = end
        log.warning(
            "%s ended in %d zero bytes, which are cut off. The damaged file is kept as %s",
            path,
            size - end,
            copy,
        )
        return True

    def _mark_loss(self) -> None:
        with self._loss_mark.open("wb") as mark:
            os.fsync(mark.fileno())


def _end_of_data(path: Path, end: int) -> int:
    with path.open("rb") as file:
        while end:
            start = file.seek(max(end - _BLOCK, 0))
            if data := file.read(end - start).rstrip(b"\0"):
                return start + len(data)
            end = start
    return 0


def _end_of_whole_writes(path: Path) -> int | None:
    """None if the file is damaged otherwise, which is for Redis to tell."""
    reader: Any = hiredis.Reader()
    place, end, in_transaction = 0, 0, False
    with path.open("rb") as file:
        try:
            while block := file.read(_BLOCK):
                reader.feed(block)
                while (command := reader.gets()) is not False:
                    packed = pack_command(tuple(command))
                    # Damage can parse as another command, and a cut at a miscounted place would add to it.
                    if os.pread(file.fileno(), len(packed), place) != packed:
                        return None
                    place += len(packed)
                    if command[0].upper() in (b"MULTI", b"EXEC"):
                        in_transaction = command[0].upper() == b"MULTI"
                    if not in_transaction:
                        end = place
        except (hiredis.ProtocolError, TypeError, IndexError):
            return None
    return end


def _missing(noted: dict[str, int], found: dict[str, int]) -> int:
    """In bytes. A rewrite replaces each file by one of its kind with a higher number."""

    def is_replaced(name: str) -> bool:
        kind = name.split(".")[3]
        return name not in found and any(kind in other and _number(other) > _number(name) for other in found)

    return sum(max(size - found.get(name, 0), 0) for name, size in noted.items() if not is_replaced(name))


def _number(name: str) -> int:
    """As in appendonly.aof.2.incr.aof."""
    return int(name.split(".")[2])
