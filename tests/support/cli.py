"""The `turnwright` command, as a real process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE, CompletedProcess

from .nodes import PATIENCE

COMMAND = str(Path(sys.executable).with_name("turnwright"))
EXAMPLES = Path(__file__).parents[2] / "examples"


def _environment(changes):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TURNWRIGHT_")}
    return inherited | {"TURNWRIGHT_LANG": "en", "PYTHONUTF8": "1"} | (changes or {})


async def turnwright(*arguments, typed="", env=None):
    command = [COMMAND, *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=_environment(env)
    )
    try:
        out, err = await asyncio.wait_for(process.communicate(typed.encode()), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    assert b"Traceback" not in err, err.decode()
    return CompletedProcess(command, process.returncode, out.decode(), err.decode())


@asynccontextmanager
async def serve(*arguments, env=None):
    """A running `turnwright serve`: yields the process, with its `url`."""
    command = [COMMAND, "serve", *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(
        *command, stdin=DEVNULL, stdout=PIPE, env=_environment(env)
    )
    try:
        process.url = (await asyncio.wait_for(process.stdout.readline(), PATIENCE)).decode().strip()
        assert process.url.startswith("http://")
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()
