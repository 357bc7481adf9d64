import asyncio
import os
import shlex
import signal
import stat
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

import pytest
from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisConnectionError

from turnwright.server.local_redis.private_redis import private_redis
from turnwright.server.local_redis.redis_install import find_redis
from turnwright.server.storage.connection import RedisUnavailable

LONG = Path("д" * 100, "x" * 200)

# Prints its URL, and on Ctrl-C writes one last key, as a server that shuts down in order would.
OWNER = """
import asyncio, signal, sys
from pathlib import Path
from redis.asyncio import Redis
from turnwright.server.local_redis.private_redis import private_redis

async def main():
    interrupted = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, interrupted.set)
    async with private_redis(Path(sys.argv[1]), Path(sys.argv[2])) as url, Redis.from_url(url) as redis:
        print(url, flush=True)
        await interrupted.wait()
        await redis.set("last", "words")

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def binary():
    return find_redis()


async def ask(url, *command):
    async with Redis.from_url(url, decode_responses=True) as redis:
        return await redis.execute_command(*command)


async def redis_pid(url):
    return (await ask(url, "INFO"))["process_id"]


def process_field(pid, field):
    return subprocess.run(
        ["ps", "-o", f"{field}=", "-p", str(pid)], capture_output=True, text=True
    ).stdout.strip()


def running(pid):
    """A zombie has ended: in a container, there may be nobody to collect it."""
    return process_field(pid, "stat")[:1] not in ("", "Z")


def watchdog_of(pid):
    return int(process_field(pid, "ppid"))


def socket_of(url):
    return Path(unquote(url.removeprefix("unix://")))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 - other processes offer no event to wait for
            await asyncio.sleep(0.02)


async def successor(url, pid):
    """Wait until another Redis than `pid` serves the URL."""
    async with asyncio.timeout(60):
        while True:
            with suppress(RedisConnectionError):
                if await redis_pid(url) != pid and await ask(url, "PING"):
                    return
            await asyncio.sleep(0.02)


@asynccontextmanager
async def owner_process(binary, data):
    owner = await asyncio.create_subprocess_exec(
        sys.executable, "-c", OWNER, binary, data, stdout=subprocess.PIPE, start_new_session=True
    )
    try:
        yield owner, (await owner.stdout.readline()).decode().strip()
    finally:
        if owner.returncode is None:
            owner.kill()
        await owner.communicate()


async def refusal(binary, data):
    with pytest.raises(RedisUnavailable) as raised:
        async with private_redis(binary, data):
            pass
    return str(raised.value)


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


async def test_it_is_durable_and_has_no_port(binary, tmp_path):
    wanted = {
        "port": "0",
        "appendonly": "yes",
        "appendfsync": "always",
        "aof-load-truncated": "no",
        "aof-use-rdb-preamble": "no",
        "maxmemory-policy": "noeviction",
        "save": "",
    }
    async with private_redis(binary, tmp_path) as url, Redis.from_url(url, decode_responses=True) as redis:
        assert await redis.config_get(*wanted) == wanted


async def test_nothing_in_it_is_open_to_other_users(binary, tmp_path):
    (tmp_path / "redis").mkdir(mode=0o755)
    async with private_redis(binary, tmp_path) as url:
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "redis", socket_of(url))]
    assert modes == [0o700, 0o600]


@pytest.mark.parametrize("name", ["a b", "бой", "%41?db=3#x", "'\"\\", LONG], ids=range(5))
async def test_data_outlives_the_server_under_any_name(binary, tmp_path_factory, name):
    data = tmp_path_factory.mktemp("d") / name
    async with private_redis(binary, data) as url:
        await ask(url, "SET", "hp", "260")
    async with private_redis(binary, data) as url:
        assert await ask(url, "GET", "hp") == "260"


async def test_relative_paths_are_taken_from_the_working_folder(binary, tmp_path, monkeypatch):
    script(tmp_path / "server", f'exec {shlex.quote(str(binary))} "$@"')
    monkeypatch.chdir(tmp_path)
    async with private_redis(Path("server"), Path("data")) as url:
        assert await ask(url, "PING")
    assert (tmp_path / "data/redis/appendonlydir").is_dir()


async def test_a_long_temporary_folder_and_a_missing_locale_do_no_harm(binary, tmp_path, monkeypatch):
    (tmp_path / LONG).mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / LONG))
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    async with private_redis(binary, tmp_path / LONG) as url:
        assert await ask(url, "PING")


async def test_the_url_comes_only_after_loading(binary, tmp_path):
    async with private_redis(binary, tmp_path) as url:
        await ask(url, "EVAL", "for i = 1, 1500 do redis.call('SET', i, i) end", 0)
    slow = script(tmp_path / "slow", f'exec {shlex.quote(str(binary))} "$@" --key-load-delay 200')
    async with private_redis(slow, tmp_path) as url:
        assert await ask(url, "DBSIZE") == 1500


async def test_a_normal_exit_leaves_nothing_behind(binary, tmp_path):
    async with private_redis(binary, tmp_path / LONG) as url:
        pid = await redis_pid(url)
        watchdog = watchdog_of(pid)
    assert not running(pid)
    assert not running(watchdog)
    assert not socket_of(url).parent.exists()


async def test_an_error_of_the_caller_passes_through_and_stops_redis(binary, tmp_path):
    pids = []

    async def serve():
        async with private_redis(binary, tmp_path) as url:
            pids.append(await redis_pid(url))
            raise OSError("the port is taken")

    with pytest.raises(OSError, match="the port is taken"):
        await serve()
    assert not running(pids[0])


async def test_a_cancelled_start_leaves_nothing_running(tmp_path):
    mute = script(tmp_path / "mute", "echo $$ > new && mv new pid && exec sleep 600")
    start = asyncio.create_task(refusal(mute, tmp_path))
    await until((tmp_path / "redis/pid").exists)
    start.cancel()
    with pytest.raises(asyncio.CancelledError):
        await start
    assert not running(int((tmp_path / "redis/pid").read_text()))


async def test_a_second_owner_is_refused_and_the_first_is_undisturbed(binary, tmp_path):
    async with owner_process(binary, tmp_path) as (_, url):
        pid = await redis_pid(url)
        assert f"Another Turnwright server is using {tmp_path}" in await refusal(binary, tmp_path)
        assert await redis_pid(url) == pid


async def test_ctrl_c_lets_the_owner_finish_its_writes(binary, tmp_path):
    async with owner_process(binary, tmp_path) as (owner, url):
        pid = await redis_pid(url)
        assert owner.pid not in (os.getsid(pid), os.getsid(watchdog_of(pid)))
        os.killpg(owner.pid, signal.SIGINT)
        assert await owner.wait() == 0
    async with private_redis(binary, tmp_path) as url:
        assert await ask(url, "GET", "last") == "words"


async def test_redis_follows_a_killed_owner(binary, tmp_path):
    async with owner_process(binary, tmp_path / LONG) as (_, url):
        pid = await redis_pid(url)
    await until(lambda: not running(pid))
    assert not socket_of(url).parent.exists()


async def test_a_start_right_after_a_kill_takes_over(binary, tmp_path):
    async with owner_process(binary, tmp_path) as (_, url):
        await ask(url, "SET", "hp", "260")
        pid = await redis_pid(url)
    async with private_redis(binary, tmp_path) as url:
        assert not running(pid)
        assert await ask(url, "GET", "hp") == "260"


async def test_an_orphan_without_a_watchdog_is_stopped_by_the_next_owner(binary, tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/tmp") as litter:
        monkeypatch.setenv("TMPDIR", litter)  # Nobody is left to remove the owner's temporary folder.
        async with owner_process(binary, tmp_path / LONG) as (owner, url):
            pid = await redis_pid(url)
            owner.send_signal(signal.SIGSTOP)
            os.kill(watchdog_of(pid), signal.SIGKILL)
        assert running(pid)
        async with private_redis(binary, tmp_path / LONG):
            assert not running(pid)


@pytest.mark.parametrize("victim", [int, watchdog_of], ids=["redis", "watchdog"])
async def test_a_killed_redis_comes_back_on_the_same_socket(binary, tmp_path, caplog, victim):
    async with private_redis(binary, tmp_path / LONG) as url:
        await ask(url, "SET", "hp", "260")
        pid = await redis_pid(url)
        os.kill(victim(pid), signal.SIGKILL)
        await successor(url, pid)
        assert await ask(url, "GET", "hp") == "260"
        assert not running(pid)
    assert caplog.records[0].levelname == "WARNING"
    assert "Redis stopped" in caplog.text


async def test_a_redis_killed_during_a_rewrite_comes_back(binary, tmp_path):
    async with private_redis(binary, tmp_path) as url:
        await ask(url, "SET", "hp", "260")
        await ask(url, "CONFIG", "SET", "rdb-key-save-delay", 600_000_000)
        await ask(url, "BGREWRITEAOF")
        pid = await redis_pid(url)
        os.kill(pid, signal.SIGKILL)
        await successor(url, pid)
        assert await ask(url, "GET", "hp") == "260"


async def test_failing_restarts_back_off_until_one_works(binary, tmp_path, caplog):
    fickle = script(tmp_path / "fickle", f'[ -e ../broken ] && exit 3\nexec {shlex.quote(str(binary))} "$@"')
    async with private_redis(fickle, tmp_path) as url:
        pid = await redis_pid(url)
        (tmp_path / "broken").touch()
        os.kill(pid, signal.SIGKILL)
        await until(lambda: len(caplog.records) >= 3)
        (tmp_path / "broken").unlink()
        await successor(url, pid)
    assert [record.args[-1] for record in caplog.records[:3]] == [0.1, 0.2, 0.4]
    assert "status 3" in caplog.text


async def test_a_damaged_aof_is_explained_in_redis_own_words(binary, tmp_path):
    async with private_redis(binary, tmp_path) as url:
        await ask(url, "SET", "hp", "260")
    (aof,) = tmp_path.glob("redis/appendonlydir/*.incr.aof")
    sound = aof.read_bytes()
    aof.write_bytes(b"garbage\r\n" + sound)
    message = await refusal(binary, tmp_path)
    assert "Bad file format" in message
    assert "turnwright restore" in message
    assert "Ready to accept" not in message  # That line belongs to the earlier start.
    aof.write_bytes(sound)
    async with private_redis(binary, tmp_path) as url:
        assert await ask(url, "GET", "hp") == "260"


async def test_a_file_is_no_data_folder(binary, tmp_path):
    (tmp_path / "file").touch()
    assert "is a file" in await refusal(binary, tmp_path / "file")
    assert "Not a directory" in await refusal(binary, tmp_path / "file/data")


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
async def test_an_unwritable_folder_is_explained(binary, tmp_path):
    (tmp_path / "data").mkdir(mode=0o500)
    assert "Permission denied" in await refusal(binary, tmp_path / "data")


async def test_a_missing_program_is_explained(tmp_path):
    assert f"Cannot run {tmp_path / 'gone'}" in await refusal(tmp_path / "gone", tmp_path)


async def test_a_long_log_is_set_aside(binary, tmp_path):
    (tmp_path / "redis").mkdir()
    (tmp_path / "redis/redis.log").write_bytes(b"x" * 2_000_000)
    async with private_redis(binary, tmp_path):
        assert (tmp_path / "redis/redis.old.log").stat().st_size == 2_000_000


def test_windows_is_pointed_to_redis_url(tmp_path):
    windows = """
import aiohttp, pathlib, platformdirs, prometheus_client, pywebpush, redis.asyncio, sys, tempfile
sys.platform, sys.modules["fcntl"] = "win32", None
from turnwright.server.local_redis.private_redis import private_redis
private_redis(pathlib.Path("redis"), pathlib.Path("data")).__aenter__().send(None)
"""
    result = subprocess.run([sys.executable, "-c", windows], capture_output=True, text=True, cwd=tmp_path)
    assert "RedisUnavailable: A private Redis cannot run on Windows" in result.stderr
    assert "--redis-url" in result.stderr
