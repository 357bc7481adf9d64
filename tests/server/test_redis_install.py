import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from turnwright.server.local_redis.redis_install import find_redis
from turnwright.server.storage.connection import RedisUnavailable

TOOLS = {name: shutil.which(name) for name in ("cp", "mkdir")}


class Machine:
    """A PATH that holds nothing but the fakes that a test puts there."""

    def __init__(self, root):
        self.root = root
        self.bin = root / "bin"
        self.journal = root / "journal"
        self.bin.mkdir()
        self.journal.touch()
        for name, path in TOOLS.items():
            (self.bin / name).symlink_to(path)
        self.package = self.server("package/redis-server", "8.0.2")

    def script(self, path, body):
        path = self.root / path
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def server(self, path, version, brand="Redis"):
        return self.script(path, f"echo '{brand} server v={version} sha=00000000:0 malloc=libc bits=64'")

    def installer(self, name="micromamba", then=""):
        """It stands in for any, to test what we do around one. It refuses a prefix that is already there."""
        create = f'mkdir "$4" || exit 9\nmkdir "$4/bin"\n{then}\ncp "{self.package}" "$4/bin"'
        return self.script(f"bin/{name}", f'echo {name} >> "{self.journal}"\necho chatter\n{create}')

    def ran(self):
        return self.journal.read_text().splitlines()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setenv("PATH", str(machine.bin))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user data"))
    monkeypatch.delenv("MAMBA_EXE", raising=False)
    monkeypatch.delenv("CONDA_EXE", raising=False)
    return machine


def refusal(*, install=False):
    with pytest.raises(RedisUnavailable) as raised:
        find_redis(install=install)
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "brand", "version"),
    [
        ("redis-server", "Redis", "7.0.0"),
        ("redis-server", "Redis", "10.0.1"),
        ("valkey-server", "Valkey", "9.1.0"),
    ],
)
def test_a_server_on_path_is_used_and_nothing_is_installed(machine, name, brand, version):
    machine.installer()
    server = machine.server(f"bin/{name}", version, brand)
    assert find_redis(install=True) == server
    assert machine.ran() == []


def test_a_link_keeps_its_name(machine):
    (machine.bin / "redis-server").symlink_to(machine.server("bin/redis-check-rdb", "7.0.15"))
    assert find_redis().name == "redis-server"


def test_an_old_server_does_not_hide_a_new_one(machine, monkeypatch):
    machine.server("bin/redis-server", "6.2.14")
    monkeypatch.setenv("PATH", f"{machine.bin}:{machine.package.parent}")
    assert find_redis() == machine.package


def test_skipped_servers_are_named(machine):
    old = machine.server("bin/redis-server", "6.2.14")
    broken = machine.script("bin/valkey-server", "exit 127")
    assert f"{old} is version 6.2.14, which is too old" in refusal()
    assert f"{broken} does not run" in refusal()


@pytest.mark.parametrize("install", [False, True])
def test_a_bare_machine_is_told_its_choices(machine, install):
    message = refusal(install=install)
    assert all(choice in message for choice in ("--install-redis", "micromamba", "--redis-url"))


def test_a_failed_installer_is_reported_and_the_next_is_tried_with_stdout_left_alone(machine, capfd):
    machine.installer("micromamba", then="exit 7")
    assert "ended with status 7" in refusal(install=True)
    machine.installer("conda")
    assert find_redis(install=True)
    assert machine.ran() == ["micromamba", "micromamba", "conda"]
    assert capfd.readouterr().out == ""


def test_a_killed_install_does_not_poison_the_next(machine):
    broken = shlex.quote(str(machine.script("broken/redis-server", "exit 127")))
    machine.installer(then=f'cp {broken} "$4/bin"; kill -9 $PPID; exit')
    install = "from turnwright.server.local_redis.redis_install import find_redis; find_redis(install=True)"
    assert subprocess.run([sys.executable, "-c", install]).returncode == -9
    assert "does not run" in refusal()
    machine.installer()
    assert find_redis(install=True)


def test_simultaneous_installs_become_one(machine):
    machine.installer()
    with ThreadPoolExecutor(4) as pool:
        servers = set(pool.map(lambda _: find_redis(install=True), range(4)))
    assert len(servers) == len(machine.ran()) == 1


def test_an_unusable_user_folder_is_explained(machine):
    machine.installer()
    (machine.root / "user data").touch()
    assert "Cannot install Redis" in refusal(install=True)


def test_windows_is_pointed_to_redis_url(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        message = refusal(install=True)
    assert "Windows" in message
    assert "--redis-url" in message
