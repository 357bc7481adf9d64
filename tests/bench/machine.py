"""The hardware and versions with which a run was made."""

import os
import platform
import re
import subprocess
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

from turnwright.server.local_redis.redis_install import find_redis

from .figures import note, number, table

LIBRARIES = ("aiohttp", "uvloop", "msgspec", "redis", "hiredis")


def describe(plan):
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    facts = {
        "processor": f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores",
        "memory": f"{memory:.0f} GiB",
        "fsync": f"{number(_fsync_ms())} ms in {tempfile.gettempdir()}, where Redis writes (TMPDIR)",
        "system": f"Linux {platform.release()}, load average {os.getloadavg()[0]:.2f} at the start",
        "Turnwright": f"{version('turnwright')} {output_of('git', 'describe', '--always', '--dirty')}",
        "Python": ", ".join([platform.python_version(), *(f"{name} {version(name)}" for name in LIBRARIES)]),
        "Redis": re.search(r"v=(\S+)", output_of(find_redis(), "--version"))[1] + ", appendfsync always",
        "settings": " ".join(f"--{name} {value:g}" for name, value in vars(plan).items()),
    }
    print("# Benchmark")
    table(["what", "measured with"], facts.items())
    note("A figure is the median of the runs, with their least and greatest in brackets.")


def output_of(*command):
    """Nothing, if the program is missing."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, cwd=Path(__file__).parent
        ).stdout.strip()
    except FileNotFoundError:
        return ""


def _fsync_ms():
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(21):
            file.write(bytes(1000))
            start = time.monotonic()
            os.fdatasync(file.fileno())
            times.append((time.monotonic() - start) * 1000)
    return median(times)
