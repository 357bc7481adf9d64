"""A Redis of our own: one owner to a folder, on a unix socket, alive for as long as we are.

Two locks guard the folder, and the kernel frees both, so nothing goes stale:

- `owner.lock` is held by this process alone. If it is taken, the folder has a live owner.
- `server.lock` is inherited by Redis. If only this one is taken, a dead owner's Redis is still there.
"""

import asyncio
import logging
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncGenerator, Generator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from ...domain.base.phrase import Refusal
from ..operations.rekeying import change_all_keys
from ..storage.connection import RedisUnavailable
from ..storage.data_folder import folder_in
from ..storage.reserve import MARGIN, NO_WRITES, Reserve
from ..storage.store import Store
from . import redis_watchdog
from .append_only import AppendOnly
from .ceiling import default_ceiling
from .redis_install import require_unix

if sys.platform != "win32":
    import fcntl

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
REPAIR_SOCKET = "check.sock"
"""No node knows it, so nobody plays while doubtful files are loaded and the dice keys are changed."""
SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "no",  # We cut a torn write off ourselves.
    "aof-use-rdb-preamble": "no",  # Redis and Valkey can read each other's commands, but not snapshots.
    "maxmemory-policy": "noeviction",
    "save": "",
}
LONGEST_SOCKET_PATH = 103  # Bytes, on macOS. Linux allows 107.
LONGEST_LOG = 1_000_000
POLL_SECONDS = 0.02
DISK_SECONDS = 0.25
EVICTION_SECONDS = 3 * redis_watchdog.GRACE_SECONDS
SHORTEST_PAUSE, LONGEST_PAUSE = 0.1, 10.0

_DAMAGE = re.compile("append.only file|AOF", re.IGNORECASE)
_WAYS_FORWARD = (
    "\nIf the file is damaged, move {files} elsewhere and run `turnwright restore` on the newest file in "
    "{data}/backups. Or copy that folder and run `redis-check-aof --fix` on its manifest, "
    "which drops all that follows the damage."
)


@asynccontextmanager
async def private_redis(binary: Path, data: Path, ceiling: int | None = None) -> AsyncGenerator[str]:
    """Run `binary` on the folder `data`, and yield its URL once it has loaded and answers.

    `ceiling` is its memory in bytes, and by default suits the machine. A Redis that dies is started again at the
    same URL. Raises RedisUnavailable if the folder has a live owner, or if the first start fails.
    """
    require_unix()
    async with AsyncExitStack() as stack:
        try:
            folder = stack.enter_context(_own(data))
            server = _Server(
                binary, folder, stack.enter_context(_shortcut(folder)), ceiling or default_ceiling()
            )
            stack.push_async_callback(server.stop)
            await server.start()
        except OSError as error:
            raise RedisUnavailable(f"Cannot keep data in {data}: {error}") from error
        stack.push_async_callback(_cancel, asyncio.create_task(_keep_alive(server)))
        stack.push_async_callback(_cancel, asyncio.create_task(server.watch_disk()))
        yield _url_of(server.socket)


@asynccontextmanager
async def running_redis(data: Path) -> AsyncGenerator[str | None]:
    """The URL of the Redis that another process runs on the folder `data`, or None if there is none."""
    require_unix()
    folder = folder_in(data)
    with _shortcut(folder) as shortcut:
        socket = (shortcut or folder) / SOCKET
        try:
            _, writer = await asyncio.open_unix_connection(socket)
        except OSError:
            url = None
        else:
            writer.close()
            url = _url_of(socket)
        yield url


def _url_of(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


@contextmanager
def _own(data: Path) -> Generator[Path]:
    """Claim `data`, and yield the private folder in it that Redis works in."""
    data = data.absolute()
    if data.exists() and not data.is_dir():
        raise RedisUnavailable(f"Cannot keep data in {data}: it is a file, not a folder.")
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = folder_in(data)
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    with (folder / "owner.lock").open("ab") as lock:
        if not _try_lock(lock):
            raise RedisUnavailable(
                f"Another Turnwright server is using {data}. Stop it, or choose another folder with --data."
            )
        try:
            yield folder
        finally:
            fcntl.flock(lock, fcntl.LOCK_UN)  # Closing is not enough while a fork of ours has a copy.


def _try_lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _shortcut(folder: Path) -> Generator[Path | None]:
    """A temporary folder with a link to the socket, if clients cannot use the socket's own path."""
    if _addressable(folder / SOCKET):
        yield None
        return
    roomy = _addressable(Path(tempfile.gettempdir(), "turnwright-12345678", SOCKET))
    with tempfile.TemporaryDirectory(prefix="turnwright-", dir=None if roomy else "/tmp") as shortcut:
        for name in (SOCKET, REPAIR_SOCKET):
            Path(shortcut, name).symlink_to(folder / name)
        yield Path(shortcut)


def _addressable(socket: Path) -> bool:
    # Bytes that are not valid text are unprintable, and would not survive a URL.
    return len(os.fsencode(socket)) <= LONGEST_SOCKET_PATH and str(socket).isprintable()


class _Server:
    """The Redis on one folder, through any number of starts."""

    def __init__(self, binary: Path, folder: Path, shortcut: Path | None, ceiling: int) -> None:
        self.binary = binary.absolute()
        self.folder = folder
        self.shortcut = shortcut
        self.socket = (shortcut or folder) / SOCKET
        self._repair_socket = self.socket.with_name(REPAIR_SOCKET)
        self._log = folder / "redis.log"
        self._log_start = 0
        self._ceiling, self._reserve = ceiling, Reserve(folder)
        self._limits: dict[str, int] = {}
        """Those that the running Redis has."""
        self._watchdog: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        with (self.folder / "server.lock").open("ab") as lock:
            await self._evict(lock)
        self._reserve.give_step()
        files = AppendOnly(self.folder)
        if not await asyncio.to_thread(files.look_over):
            try:
                await self._launch(self._repair_socket, {})  # New keys must be stored, ceiling or no.
                self._note_lengths()
                if files.may_have_lost:
                    await self._change_keys()
                    files.forget_loss()
            finally:
                await self.stop()
        limits = await asyncio.to_thread(self._look_at_disk)
        await self._launch(self.socket, limits)
        self._limits = limits
        self._note_lengths()

    async def watch_disk(self) -> None:
        """Redis exits when a write meets a full disk. So it is made to refuse writes first, and stays to be read."""
        while True:
            await asyncio.sleep(DISK_SECONDS)
            with suppress(OSError):
                if (limits := await asyncio.to_thread(self._look_at_disk)) != self._limits:
                    pairs = " ".join(f"{name} {value}" for name, value in limits.items())
                    answer = await _ask(self.socket, f"CONFIG SET {pairs}".encode())
                    self._limits = limits if answer == b"+OK" else {}

    def _look_at_disk(self) -> dict[str, int]:
        self._reserve.adjust()
        has_room = self._reserve.spare() > MARGIN // 2
        return {
            "maxmemory": self._ceiling if has_room else NO_WRITES,
            "auto-aof-rewrite-percentage": 100 if has_room else 0,
        }

    async def _launch(self, socket: Path, limits: dict[str, int]) -> None:
        with (self.folder / "server.lock").open("ab") as lock, self._open_log() as output:
            await self._evict(lock)
            self._watchdog = await self._spawn(lock.fileno(), output, socket, limits)
        while await _ask(socket, b"PING") != b"+PONG":  # It says -LOADING until the AOF is read.
            if self._watchdog.returncode is not None:
                why = await self.ended()
                advice = _WAYS_FORWARD.format(
                    files=self.folder / redis_watchdog.FILES, data=self.folder.parent
                )
                raise RedisUnavailable(
                    f"Redis could not start in {self.folder}: {why}{advice if _DAMAGE.search(why) else ''}"
                )
            await asyncio.sleep(POLL_SECONDS)

    def _note_lengths(self) -> None:
        assert self._watchdog
        assert self._watchdog.stdin
        if not self._watchdog.stdin.is_closing():
            self._watchdog.stdin.write(redis_watchdog.LOADED)

    async def _change_keys(self) -> None:
        try:
            async with aclosing(await Store.open(_url_of(self._repair_socket))) as store:
                await change_all_keys(store)
        except Refusal as refusal:
            raise RedisUnavailable(f"Cannot change the dice keys: {refusal.__cause__ or refusal}") from None
        log.warning("Every battle has a new dice key, since lost commits may have shown the next secret")

    async def ended(self) -> str:
        """Wait for Redis to end, and say how it did."""
        assert self._watchdog
        status = await self._watchdog.wait()
        return f"it ended with status {status}.{self._last_words()}"

    async def stop(self) -> None:
        if not self._watchdog:
            return
        assert self._watchdog.stdin
        if self._watchdog.returncode is None:
            self._watchdog.stdin.write(b"\n")  # A fork of ours would keep a closed pipe open.
        self._watchdog.stdin.close()
        await self._watchdog.wait()
        # Redis is still there if its watchdog was killed.
        with suppress(OSError), (self.folder / "server.lock").open("rb") as lock:
            await self._evict(lock)

    async def _evict(self, lock: BinaryIO) -> None:
        """Take the server's lock. An orphan is stopped through its socket: a stored pid may be reused."""
        deadline = time.monotonic() + EVICTION_SECONDS
        while not _try_lock(lock):
            if time.monotonic() > deadline:
                raise RedisUnavailable(
                    f"An earlier Redis still holds {self.folder} and does not stop when asked. "
                    f"Its process id starts each line of {self._log}."
                )
            for socket in (self.socket, self._repair_socket):
                await _ask(socket, b"SHUTDOWN NOSAVE")
            await asyncio.sleep(POLL_SECONDS)

    async def _spawn(
        self, lock: int, output: BinaryIO, socket: Path, limits: dict[str, int]
    ) -> asyncio.subprocess.Process:
        shortcut = self.shortcut if socket == self.socket else None  # The last watchdog removes it.
        watchdog = [sys.executable, "-I", "-S", redis_watchdog.__file__, str(lock), shortcut or ""]
        settings = [word for name, value in (SETTINGS | limits).items() for word in (f"--{name}", str(value))]
        return await asyncio.create_subprocess_exec(
            *watchdog,
            self.binary,
            *settings,
            *("--unixsocket", socket.name),  # Relative, so that it binds however long the folder's path is.
            stdin=asyncio.subprocess.PIPE,
            stdout=output,
            stderr=output,
            pass_fds=[lock],
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C"},  # Redis refuses to start in a locale that is not installed.
            start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
        )

    def _open_log(self) -> BinaryIO:
        if self._log.exists() and self._log.stat().st_size > LONGEST_LOG:
            self._log.replace(self._log.with_suffix(".old.log"))
        output = self._log.open("ab")
        self._log_start = output.tell()
        return output

    def _last_words(self) -> str:
        """The end of what this start has logged, less Redis's standing advice on tuning the kernel."""
        try:
            text = self._log.read_bytes()[self._log_start :].decode(errors="replace")
        except OSError:
            return ""
        lines = [f"\n  {line}" for line in text.splitlines() if line.strip() and "# WARNING" not in line]
        return f" The end of {self._log}:{''.join(lines[-5:])}" if lines else ""


async def _ask(socket: Path, command: bytes) -> bytes:
    """The first line of Redis's reply, or nothing if it is absent or silent."""
    try:
        async with asyncio.timeout(1):
            reader, writer = await asyncio.open_unix_connection(socket)
            with closing(writer):
                writer.write(command + b"\r\n")
                return (await reader.readline()).strip()
    except OSError:
        return b""


async def _keep_alive(server: _Server) -> None:
    pause = SHORTEST_PAUSE
    while True:
        since = time.monotonic()
        trouble = f"Redis stopped: {await server.ended()}"
        if time.monotonic() - since > LONGEST_PAUSE:
            pause = SHORTEST_PAUSE
        while True:
            log.warning("%s\nStarting Redis again in %.1f s.", trouble, pause)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)
            try:
                await server.start()
                break
            except (RedisUnavailable, OSError) as error:
                trouble = str(error)
        log.info("Redis is running again.")


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
