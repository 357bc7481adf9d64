"""How much memory the private Redis may take."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""By controller: cgroup v2 names none."""


def default_ceiling(root: Path = Path("/")) -> int:
    """A third. The fork that rewrites the file may take as much again, and the rest is the node's."""
    return min([os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), *_cgroup_limits(root)]) // 3


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Those of our group and of all above it. A container sees its own group as the top one."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, path = line.split(":", 2)
            if name := _LIMIT_FILES.get(controller):
                group = PurePosixPath(path.lstrip("/"))
                for folder in (group, *group.parents):
                    with suppress(OSError, ValueError):  # No limit is written as "max".
                        yield int((root / "sys/fs/cgroup" / controller / folder / name).read_text())
