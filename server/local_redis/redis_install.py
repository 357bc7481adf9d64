"""Find a Redis or Valkey server on this machine, and install one when asked to."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..storage.connection import RedisUnavailable

if sys.platform != "win32":
    import fcntl

OLDEST = (7, 0)
SERVER_NAMES = ("redis-server", "valkey-server")
OR_YOUR_OWN = "To use a server that is already running, pass --redis-url."
# Package managers that we name in advice but do not drive.
OTHER_MANAGERS = {
    "dnf": "install valkey",
    "pacman": "-S valkey",
    "apk": "add redis",
    "zypper": "install redis",
}
_CONDA_PACKAGE = ("--override-channels", "-c", "conda-forge", "redis-server>=7")

Version = tuple[int, ...]


class InstallFailed(Exception):
    """One installer gave up; the next may do better."""


class Installer(NamedTuple):
    name: str
    install: Callable[[], None]
    advice: Callable[[], str | None]  # The command to type instead, unless it is known not to help.


def find_redis(*, install: bool = False) -> Path:
    """A server of version 7.0 or newer: from PATH, from an earlier install or, if allowed, a new one."""
    require_unix()
    if found := _usable_server():
        return found
    if not install:
        raise RedisUnavailable(_explain(_advice()))
    try:
        with _install_lock():
            return _usable_server() or _install()  # Whoever held the lock may have done the work.
    except OSError as error:
        raise RedisUnavailable(f"Cannot install Redis: {error}\n{OR_YOUR_OWN}") from error


def require_unix() -> None:
    if sys.platform == "win32":
        raise RedisUnavailable(
            "A private Redis cannot run on Windows. Start Redis 7.0 or newer, or Valkey, in WSL, "
            "in Docker or on another machine, and pass its address with --redis-url."
        )


# Finding


def _conda_prefix() -> Path:
    return platformdirs.user_data_path("turnwright") / "conda-redis"


def _servers() -> Iterator[Path]:
    """Every candidate, since an old one early on PATH must not hide a good one."""
    folders = [*filter(None, os.get_exec_path()), _conda_prefix() / "bin"]
    # Links stay unresolved: Debian's redis-server is a link to a program that acts on its own name.
    paths = (Path(folder, name).absolute() for folder in folders for name in SERVER_NAMES)
    return (path for path in dict.fromkeys(paths) if shutil.which(path))


def _usable_server() -> Path | None:
    return next((server for server in _servers() if _version(server) >= OLDEST), None)


def _version(server: Path) -> Version:
    """Empty if the server does not run, which is how a half-finished install looks."""
    return _read_version([str(server), "--version"], r"\bv=(\d+(?:\.\d+)+)")


def _read_version(command: list[str], pattern: str) -> Version:
    english = os.environ | {"LC_ALL": "C"}
    try:
        output = subprocess.check_output(
            command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=english, timeout=30
        )
    except (OSError, subprocess.SubprocessError):
        return ()
    match = re.search(pattern, output.decode(errors="replace"))
    return tuple(map(int, match[1].split("."))) if match else ()


# Explaining


def _explain(*lines: str) -> str:
    skipped = (f"  {server} {_fault(_version(server))}." for server in _servers())
    return "\n".join(["Found no Redis 7.0 or newer, and no Valkey.", *skipped, *lines, OR_YOUR_OWN])


def _fault(version: Version) -> str:
    return f"is version {'.'.join(map(str, version))}, which is too old" if version else "does not run"


def _advice() -> str:
    for installer in _installers():
        if command := installer.advice():
            return f"Run again with --install-redis, or install it yourself:\n  {command}"
    return _advice_without_installer()


def _advice_without_installer() -> str:
    needs = (
        "--install-redis needs micromamba, mamba, conda, Homebrew, or root's rights on an apt with Redis 7."
    )
    for manager, arguments in OTHER_MANAGERS.items():
        if shutil.which(manager):
            return f"{needs}\nInstall it yourself:\n  {shlex.join([*_sudo(), manager])} {arguments}"
    return f"{needs}\nGet one of those (micromamba needs no special rights), or put redis-server on PATH."


# Installing


def _installers() -> Iterator[Installer]:
    """Those that this machine has. Conda leads because it needs no root and starts no service."""
    for conda in _condas():
        command = [conda, "create", "-y", "-p", str(_conda_prefix()), *_CONDA_PACKAGE]
        yield Installer(Path(conda).name, partial(_conda_install, command), partial(shlex.join, command))
    if shutil.which("apt-get") and (not _sudo() or shutil.which("sudo")):
        yield Installer("apt", _apt_install, _apt_advice)
    if shutil.which("brew"):
        command = ["brew", "install", "redis"]
        yield Installer("Homebrew", partial(_run, command), partial(shlex.join, command))


def _install() -> Path:
    failures: list[str] = []
    for installer in _installers():
        try:
            installer.install()
            if found := _usable_server():
                return found
            raise InstallFailed("it finished, but left no usable server")
        except (InstallFailed, OSError) as error:
            failures.append(f"Could not install with {installer.name}: {error}.")
            _say(failures[-1])
    raise RedisUnavailable(_explain(*failures or [_advice_without_installer()]))


@contextmanager
def _install_lock() -> Generator[None]:
    """One install at a time, because each begins by clearing the prefix."""
    path = _conda_prefix().with_name("install.lock")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            _say("Waiting for another install of Redis to finish.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _run(command: list[str]) -> None:
    _say(f"Running: {shlex.join(command)}")
    # Descriptor 2 is stderr. Our own stdout is kept for the server's URL.
    if status := subprocess.run(command, stdout=2, check=False).returncode:
        raise InstallFailed(f"`{shlex.join(command)}` ended with status {status}")


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _condas() -> list[str]:
    on_path = [name for name in ("micromamba", "mamba", "conda") if shutil.which(name)]
    # Their usual set-up defines a shell function and one of these variables, and leaves PATH alone.
    named = (os.environ.get(variable, "") for variable in ("MAMBA_EXE", "CONDA_EXE"))
    return on_path + [path for path in named if shutil.which(path) and Path(path).name not in on_path]


def _conda_install(command: list[str]) -> None:
    shutil.rmtree(_conda_prefix(), ignore_errors=True)  # The remains of an install that was killed.
    try:
        _run(command)
    except BaseException:
        shutil.rmtree(_conda_prefix(), ignore_errors=True)
        raise


def _sudo() -> list[str]:
    return [] if os.geteuid() == 0 else ["sudo"]


def _apt(*arguments: str) -> list[str]:
    return [*_sudo(), "apt-get", *arguments]


def _apt_version() -> Version:
    """Empty until apt has fetched its lists."""
    return _read_version(["apt-cache", "policy", "redis-server"], r"Candidate: (?:\d+:)?(\d+(?:\.\d+)+)")


def _apt_advice() -> str | None:
    if () < _apt_version() < OLDEST:
        return None
    return f"{shlex.join(_apt('update'))} && {shlex.join(_apt('install', '-y', 'redis-server'))}"


def _apt_install() -> None:
    try:
        _run(_apt("update"))
    except InstallFailed as error:  # One dead source fails the update, though the rest may serve.
        _say(f"{error}; going on with the package lists at hand.")
    if () < (version := _apt_version()) < OLDEST:
        raise InstallFailed(
            f"this distribution's redis-server {_fault(version)}, so it was not installed. "
            "Get micromamba or Homebrew, and run again with --install-redis"
        )
    _run(_apt("install", "-y", "redis-server"))
    _say(
        "The package may also have started a system-wide Redis, which Turnwright does not use. "
        f"To turn that off: {shlex.join([*_sudo(), 'systemctl', 'disable', '--now', 'redis-server'])}"
    )
