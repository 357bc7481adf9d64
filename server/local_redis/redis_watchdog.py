"""Run a command for as long as the pipe on standard input stays silent and open.

The kernel closes the pipe however its writer dies, `kill -9` included, on Linux and macOS alike.
This file runs as a script, on the standard library alone:

    python redis_watchdog.py LOCK_DESCRIPTOR SHORTCUT COMMAND...

The command inherits the lock. SHORTCUT, unless empty, is a temporary folder to remove at the end.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress

GRACE_SECONDS = 10


def watch(lock: int, shortcut: str, command: list[str]) -> int:
    """The command's exit status, as a shell would give it."""
    # A signal sent to every Python process must leave the parent time to shut down in order.
    signal.signal(signal.SIGTERM, lambda _signal, _frame: None)
    try:
        server = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, pass_fds=[lock], process_group=0, umask=0o077
        )
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127
    threading.Thread(target=_stop_with_parent, args=(server, shortcut), daemon=True).start()
    status = server.wait()
    # A Redis killed while it rewrites its AOF leaves a fork behind, and the fork holds the lock.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(server.pid, signal.SIGKILL)
    return status if status >= 0 else 128 - status


def _stop_with_parent(server: subprocess.Popen[bytes], shortcut: str) -> None:
    with suppress(OSError):
        os.read(0, 1)
    if shortcut:
        shutil.rmtree(shortcut, ignore_errors=True)
    server.terminate()
    try:
        server.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()  # Safe, because every acknowledged write is already on disk.


if __name__ == "__main__":
    sys.exit(watch(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
