import os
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

    def installer(self, name, body):
        return self.script(f"bin/{name}", f'echo "{name} $*" >> "{self.journal}"\necho chatter\n{body}')

    def conda(self, name="micromamba", then=""):
        """Like the real one, it refuses a prefix that is already there."""
        create = f'mkdir "$4" || exit 9\nmkdir "$4/bin"\n{then}\ncp "{self.package}" "$4/bin"'
        return self.installer(name, create)

    def apt(self, offers="5:7.0.15-1~deb12u6", update=0):
        self.script("bin/apt-cache", f"echo '  Installed: (none)'; echo '  Candidate: {offers}'")
        self.installer("apt-get", f'[ "$1" = update ] && exit {update}\ncp "{self.package}" "{self.bin}"')

    def brew(self):
        self.installer("brew", f'cp "{self.package}" "{self.bin}"')

    def sudo(self):
        self.installer("sudo", 'exec "$@"')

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
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    return machine


@pytest.fixture
def not_root(machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)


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
    machine.conda()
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


@pytest.mark.parametrize("way", [Machine.conda, Machine.apt, Machine.brew])
def test_the_advised_command_works_as_typed(machine, way):
    way(machine)
    (machine.root / "user data/turnwright").mkdir(parents=True)
    message = refusal()
    assert "--install-redis" in message
    assert machine.ran() == []
    (command,) = (line for line in message.splitlines() if line.startswith("  "))
    subprocess.run(command, shell=True, check=True)
    assert find_redis()


def test_an_apt_that_is_too_old_is_not_advised(machine):
    machine.apt(offers="5:6.0.16-1ubuntu1")
    assert "apt-get" not in refusal()


@pytest.mark.usefixtures("not_root")
def test_another_package_manager_is_advised_but_not_run(machine):
    machine.installer("dnf", "")
    assert "sudo dnf install valkey" in refusal(install=True)
    assert machine.ran() == []


@pytest.mark.parametrize("install", [False, True])
def test_a_bare_machine_is_told_its_choices(machine, install):
    message = refusal(install=install)
    assert all(choice in message for choice in ("--install-redis", "micromamba", "--redis-url"))


@pytest.mark.parametrize("name", ["micromamba", "mamba", "conda"])
def test_conda_installs_once_from_conda_forge_alone(machine, name):
    machine.conda(name)
    machine.apt()
    server = find_redis(install=True)
    prefix = server.parent.parent
    assert prefix.parent.name == "turnwright"
    assert find_redis() == find_redis(install=True) == server
    assert machine.ran() == [
        f"{name} create -y -p {prefix} --override-channels -c conda-forge redis-server>=7"
    ]


def test_a_conda_that_is_only_a_shell_function_is_found(machine, monkeypatch):
    monkeypatch.setenv("MAMBA_EXE", str(machine.conda().rename(machine.root / "micromamba")))
    assert find_redis(install=True)


def test_commands_and_their_output_go_to_stderr(machine, capfd):
    machine.brew()
    find_redis(install=True)
    assert capfd.readouterr() == ("", "Running: brew install redis\nchatter\n")


@pytest.mark.parametrize("update", [0, 100])
def test_apt_updates_first_and_goes_on_if_that_fails(machine, update):
    machine.apt(update=update)
    assert find_redis(install=True) == machine.bin / "redis-server"
    assert machine.ran() == ["apt-get update", "apt-get install -y redis-server"]


@pytest.mark.usefixtures("not_root")
def test_apt_uses_sudo_when_not_root(machine):
    machine.apt()
    machine.sudo()
    find_redis(install=True)
    assert machine.ran()[::2] == ["sudo apt-get update", "sudo apt-get install -y redis-server"]


@pytest.mark.usefixtures("not_root")
def test_apt_is_passed_over_without_sudo(machine):
    machine.apt()
    assert "root's rights" in refusal(install=True)
    assert machine.ran() == []


def test_apt_does_not_install_a_version_that_is_too_old(machine):
    machine.apt(offers="5:6.0.16-1ubuntu1")
    message = refusal(install=True)
    assert "version 6.0.16, which is too old" in message
    assert "micromamba" in message
    assert machine.ran() == ["apt-get update"]


def test_each_way_is_tried_in_turn(machine):
    machine.conda(then="exit 1")
    machine.installer("apt-get", "exit 100")
    machine.brew()
    assert find_redis(install=True) == machine.bin / "redis-server"
    assert [line.split()[0] for line in machine.ran()] == ["micromamba", "apt-get", "apt-get", "brew"]


def test_every_failure_is_reported(machine):
    machine.conda(then="exit 7")
    machine.installer("brew", "")
    message = refusal(install=True)
    assert "ended with status 7" in message
    assert "Homebrew: it finished, but left no usable server" in message


def test_a_killed_install_does_not_poison_the_next(machine):
    broken = shlex.quote(str(machine.script("broken/redis-server", "exit 127")))
    machine.conda(then=f'cp {broken} "$4/bin"; kill -9 $PPID; exit')
    install = "from turnwright.server.local_redis.redis_install import find_redis; find_redis(install=True)"
    assert subprocess.run([sys.executable, "-c", install]).returncode == -9
    assert "does not run" in refusal()
    machine.conda()
    assert find_redis(install=True)


def test_simultaneous_installs_become_one(machine):
    machine.conda()
    with ThreadPoolExecutor(4) as pool:
        servers = set(pool.map(lambda _: find_redis(install=True), range(4)))
    assert len(servers) == len(machine.ran()) == 1


def test_an_unusable_user_folder_is_explained(machine):
    machine.conda()
    (machine.root / "user data").touch()
    assert "Cannot install Redis" in refusal(install=True)


def test_windows_is_pointed_to_redis_url(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        message = refusal(install=True)
    assert "Windows" in message
    assert "--redis-url" in message
