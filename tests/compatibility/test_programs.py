"""The programs in each release's manual and examples still work. `programs/` has them as they were."""

import asyncio
import json
import os
import shutil
import sys
import tomllib
from pathlib import Path
from subprocess import PIPE

import pytest

from support.cli import serve, turnwright
from support.nodes import PATIENCE, Battle
from support.plugins import install

from .stored import first_release, known

PROGRAMS = Path(__file__).with_name("programs") / "0.1.0"
SCENARIOS = sorted(PROGRAMS.glob("examples/**/*.json"))
"""What the release itself printed for the scenario of the same name."""
SHEETS = {
    "ap": {"speed": 9, "attacks": [{"name": "Bow", "damage": 5, "range": 20}]},
    "d6": {},
    "slaps": {},
    "snowballs": {},
}


@pytest.fixture
def plugins(tmp_path):
    """An environment that has the release's two rule sets."""
    for folder in (PROGRAMS / "slaps", PROGRAMS / "examples/snowballs"):
        package = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        env = install(tmp_path, package["name"], package["entry-points"])
        shutil.copy(next(folder.glob("*.py")), tmp_path)
    return env


async def python(*arguments):
    """The output of a program that must succeed."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, *map(str, arguments), stdout=PIPE, stderr=PIPE, env=os.environ | {"PYTHONUTF8": "1"}
    )
    try:
        out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0, err.decode()
    return out.decode()


async def test_the_scenarios_end_as_they_did(plugins):
    done = await turnwright("run", "--json", *(path.with_suffix(".toml") for path in SCENARIOS), env=plugins)
    assert (done.returncode, len(SCENARIOS)) == (0, 4), done.stderr
    for line, path in zip(done.stdout.splitlines(), SCENARIOS, strict=True):
        then = json.loads(path.read_bytes())
        assert known(json.loads(line)["view"], then["view"]) == then["view"], path.name


async def test_the_first_program_plays_its_duel_to_the_end(nodes):
    node = await nodes.start(bot_pause=0)
    program = (PROGRAMS / "first_program.py").read_text(encoding="utf-8")
    assert program.count("http://127.0.0.1:8080") == 1
    assert "golem" in await python("-c", program.replace("http://127.0.0.1:8080", node.url))


async def test_the_bot_plays_each_rule_set_to_the_end(nodes, redis_url, plugins):
    async with serve("--port", 0, "--redis-url", redis_url, "--no-rate-limit", env=plugins) as server:
        node = await nodes.reach(server.url)
        for rules, sheet in SHEETS.items():
            fighters = [{"id": id, "seat": "gm", "hp": 2, **sheet} for id in ("ann", "bob")]
            battle = await node.create({"rules": rules, "fighters": fighters})
            await python(PROGRAMS / "examples/bot.py", battle.seat("gm").link)
            assert (await battle.get())["winner"] in ("ann", "bob"), rules


async def test_the_verifier_follows_a_battle_of_its_release_as_it_goes_on(node, tmp_path):
    """New battles are in log format 2, for which the changelog sends people to the new verifier."""
    made = await node.client.import_(first_release().battles["d6-overdue"].export.read_bytes())
    battle = Battle(node, made.id, {"gm": made.tokens.gm, **made.tokens.fighters})
    await battle.play("gm", "undo")
    await battle.play("ami", "attack", kind="direct", targets=["beryl"], text="Луч!")
    (export := tmp_path / "battle.jsonl").write_bytes(await battle.seat().export())
    assert (await python(PROGRAMS / "verifier.py", export)).strip() == (await battle.commits())[-1]["hash"]
