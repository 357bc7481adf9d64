"""The files that commands write, and what Windows and macOS do differently."""

import resource
import subprocess
import sys

import pytest

from support.cli import turnwright
from turnwright.clients.cli import serve


@pytest.mark.parametrize("strangers", [0, 1], ids=["an emptied Redis", "another Redis"])
async def test_a_good_backup_is_not_replaced_from(node, store, redis_url, tmp_path, strangers):
    command = "backup", tmp_path / "battles.gz", "--redis-url", redis_url
    await node.create()
    assert (await turnwright(*command)).returncode == 0
    good = command[1].read_bytes()
    await store.flushall()
    for _ in range(strangers):
        await node.create()
    done = await turnwright(*command)
    assert (done.returncode, "lacks 1 of its 1 battles" in done.stderr) == (1, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [good]


async def test_an_empty_backup_is_no_success_in_a_pipe_either(redis_url):
    done = await turnwright("backup", "-", "--redis-url", redis_url)
    assert (done.returncode, done.stdout, "has no battles" in done.stderr) == (1, "", True)


async def test_a_backup_is_replaced_after_a_deletion(node, redis_url, tmp_path):
    command = "backup", tmp_path / "battles", "--redis-url", redis_url
    doomed, _ = await node.create(), await node.create()
    await turnwright(*command)
    await turnwright("delete", doomed.id, "--yes", "--redis-url", redis_url)
    assert (await turnwright(*command)).stderr.startswith("Battles copied: 1.")


async def test_an_export_goes_to_a_file_past_the_shell(node, tmp_path):
    battle, file = await node.create(title="Бой у реки"), tmp_path / "duel.jsonl"
    link = f"{node.url}/b/{battle.id}"
    done = await turnwright("export", link, "--output", file)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", f"Saved to {file}\n")
    assert file.read_bytes() == (await turnwright("export", link)).stdout.encode()
    assert (await turnwright("export", link + "x", "--output", file)).returncode != 0
    assert (await turnwright("verify", file)).returncode == 0
    done = await turnwright("export", file, "--output", tmp_path / "no/such")
    assert (done.returncode, "Cannot write" in done.stderr) == (2, True)


WINDOWS = """
import asyncio, sys
from turnwright.clients.cli import backup, delete, main, rebuild, restore
sys.platform = "win32"
del asyncio.open_unix_connection
sys.exit(main.main(sys.argv[1:]))
"""


@pytest.mark.parametrize("command", ["backup new", "restore old", "delete abc", "rebuild", "rekey"])
async def test_on_windows_an_operator_is_pointed_to_redis_url(node, redis_url, tmp_path, command):
    (tmp_path / "redis").mkdir()
    if "old" in command:
        await node.create()
        await turnwright("backup", tmp_path / "old", "--redis-url", redis_url)
    words = [sys.executable, "-c", WINDOWS, *command.split(), "--data", "."]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)  # noqa: ASYNC221
    assert done.returncode == 1
    assert done.stderr.startswith("A private Redis cannot run on Windows")


@pytest.mark.parametrize("ceiling", [10_240, 61_440])
def test_macos_gets_nearly_all_the_open_files_that_it_will_grant(monkeypatch, ceiling):
    limits = [256, resource.RLIM_INFINITY]

    def setrlimit(_, wanted):
        if not 0 <= wanted[0] <= ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    serve._allow_open_files()
    assert limits[0] > 0.85 * ceiling
