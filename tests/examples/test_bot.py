"""`examples/bot.py`, as a real process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE

import pytest

from support.cli import EXAMPLES
from support.nodes import AP, D6, PATIENCE


@asynccontextmanager
async def bot(link):
    command, env = [sys.executable, EXAMPLES / "bot.py", str(link)], os.environ | {"PYTHONUTF8": "1"}
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE, env=env)
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


@pytest.mark.parametrize(("setup", "hp"), [(AP, 150), (D6, 3)], ids=["ap", "d6"])
async def test_it_plays_to_the_end_across_a_restart_and_tells_each_line_once(nodes, setup, hp):
    first = await nodes.start()
    ours, theirs = (fighter | {"hp": hp} for fighter in setup["fighters"])
    battle = await first.create(setup, fighters=[ours, theirs | {"bot": True}], lobby=True)
    async with bot(battle.seat(ours["id"]).link) as process:
        told = await process.stdout.readline()
        await first.stop()
        assert (await process.stderr.readline()).decode().strip() == "Reconnecting…"
        battle = battle.on(await nodes.start(port=first.port))
        await battle.play("gm", "start")
        out, err = await process.communicate()
    assert (process.returncode, err.decode().strip()) == (0, "Connected again.")
    assert (await battle.get())["winner"] in (ours["id"], theirs["id"])
    commits = await battle.commits("narration=1")
    assert (told + out).decode().splitlines() == [
        line["text"] for one in commits for line in one["narration"]
    ]


async def test_it_says_what_is_wrong_with_a_link():
    async with bot("ami") as process:
        _, err = await process.communicate()
    assert (process.returncode, err.decode()[:28]) == (1, "That is not a battle's link.")
