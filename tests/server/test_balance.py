import asyncio
import json
import os
import signal
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from support.cli import COMMAND, serve, turnwright
from support.nodes import AP, D6, PATIENCE, eventually
from turnwright.server.api import server_routes
from turnwright.server.base.workers import worker
from turnwright.server.simulation import simulation_worker
from turnwright.server.simulation.simulation_worker import SimulationJob

ENDLESS = {"setup": D6, "battles": 2000}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds workers through /proc")


def workers_of(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            is_child = int(stat.read_text().rpartition(")")[2].split()[1]) == pid
            if is_child and is_worker(stat.parent):
                found.append(stat.parent)
        except OSError:
            continue
    return found


def is_worker(process):
    try:
        return b"simulation_worker" in (process / "cmdline").read_bytes()
    except OSError:
        return False


async def started(pid, count=1):
    async def check():
        return workers if len(workers := workers_of(pid)) == count else None

    return await eventually(check)


@pytest.fixture
def setup_file(tmp_path):
    def write(setup):
        (path := tmp_path / "setup.json").write_text(json.dumps(setup))
        return path

    return write


async def test_a_seed_gives_one_result_in_the_server_and_with_any_number_of_jobs(node, setup_file):
    status, served = await node.call("POST", "/api/simulations", json={"setup": AP, "battles": 11, "seed": 7})
    assert (status, served["battles"], served["truncated"]) == (200, 11, False)
    assert sum(team["wins"] for team in served["teams"]) == 11
    assert served["turns"]["p10"] < served["turns"]["p90"]
    run = await turnwright("simulate", setup_file(AP), "--battles", 11, "--seed", 7, "--jobs", 3, "--json")
    assert json.loads(run.stdout) == served
    assert "11/11" in run.stderr


async def test_the_command_reports_in_words_and_refuses_bad_numbers(setup_file):
    run = await turnwright("simulate", setup_file(AP), "--battles", 2, "--lang", "ru")
    assert run.stdout.startswith("Боёв: 2; зерно: 0.\nKaya")
    run = await turnwright("simulate", setup_file(AP), "--jobs", 0)
    assert (run.returncode, run.stderr.strip()) == (2, "--jobs must be from 1 to 256")


async def test_a_run_that_outlasts_its_time_is_truncated_and_frees_its_place(node, monkeypatch):
    monkeypatch.setattr(server_routes, "SIMULATION_SECONDS", 0.05)
    for _ in range(3):
        status, report = await node.call("POST", "/api/simulations", json=ENDLESS)
        assert (status, report["truncated"]) == (200, True)
    assert not workers_of(os.getpid())


async def test_bad_runs_are_refused_by_cause(node):
    for body, cause in [
        ({}, "“setup” is missing"),
        ({"setup": AP, "battles": 2001}, "at most 2000"),
        ({"setup": AP | {"fighters": AP["fighters"][:1], "lobby": True}}, "two teams"),
        ({"setup": 5}, "setup: must be"),
    ]:
        status, problem = await node.call("POST", "/api/simulations", json=body)
        assert (status // 100, cause in problem["message"]) == (4, True), problem


@on_linux
@pytest.mark.parametrize(("ending", "status"), [("SIGTERM", 0), ("SIGKILL", -9)])
async def test_a_busy_server_refuses_a_third_run_and_takes_its_workers_with_it(
    nodes, redis_url, ending, status
):
    async with serve("--port", 0, "--redis-url", redis_url, "--no-rate-limit") as server:
        node = await nodes.reach(server.url)
        runs = [node.call("POST", "/api/simulations", json=ENDLESS) for _ in range(2)]
        runs = asyncio.gather(*runs, return_exceptions=True)
        workers = await started(server.pid, 2)
        assert (await node.call("POST", "/api/simulations", json=ENDLESS))[0] == 429
        server.send_signal(getattr(signal, ending))
        assert await server.wait() == status
        await runs

    async def gone():
        return not any(map(is_worker, workers))

    assert await eventually(gone)


@on_linux
async def test_ctrl_c_ends_the_command_and_its_workers_quietly(setup_file):
    process = await asyncio.create_subprocess_exec(
        COMMAND, "simulate", setup_file(D6), "--jobs", "2", stdout=PIPE, stderr=PIPE
    )
    try:
        workers = await started(process.pid, 2)
    finally:
        process.send_signal(signal.SIGINT)
    out, err = await process.communicate()
    assert (process.returncode, out, b"Traceback" in err) == (130, b"", False)
    assert not any(map(is_worker, workers))


async def test_a_worker_ends_with_its_input_though_it_has_more_to_play():
    job = SimulationJob(D6, 0, (0, 10**9, 1))
    async with asyncio.timeout(PATIENCE), worker(simulation_worker.__name__, job, 0, stdout=PIPE) as process:
        assert json.loads(await process.stdout.readline())
    assert process.returncode == 1
