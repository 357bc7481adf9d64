"""Leaves this release's battles in `releases/`. It runs only by name: `pytest tests/compatibility/freeze.py`."""

import gzip
import json
import time
from importlib.metadata import version
from shutil import copytree

from support.cli import turnwright
from support.receiver import Receiver
from turnwright.server.base import clock

from . import keyspace
from .scenes import SCENES
from .stored import FOLDER

THEN = 1_700_000_000
"""The battles are played in the past, so that no machine's clock finds a commit or a deadline still to come."""


async def test_freeze(nodes, store, redis_url, tmp_path, monkeypatch):
    folder = FOLDER / version("turnwright")
    assert not folder.exists(), f"{folder} stays as it is. Raise the version first."
    shift = clock.now() - THEN * 1000
    monkeypatch.setattr(clock, "CLOCK", clock.Clock(lambda: time.time_ns() // 10**6 - shift))
    node, listed = await nodes.start(allow_private_notices=True, most_unattended=3), {}
    await node.call("GET", "/api/push")
    async with Receiver() as receiver:
        for scene in SCENES:
            name = scene.__name__.replace("_", "-")
            listed[name] = await _keep(await scene(node, store, receiver), tmp_path / name)
        await node.stop()
    (tmp_path / "battles.json").write_text(json.dumps(listed, indent=1) + "\n")
    _pack(tmp_path / "redis.json.gz", await keyspace.dump(store))
    done = await turnwright("backup", tmp_path / "backup.jsonl.gz", "--redis-url", redis_url)
    assert done.returncode == 0, done.stderr
    copytree(tmp_path, folder)


async def _keep(battle, stem):
    stem.with_suffix(".jsonl").write_bytes(await battle.seat("gm").export())
    views = [commit["view"] for commit in await battle.commits("views=1")]
    _pack(stem.with_suffix(".views.json.gz"), views)
    asked = [("gm", "/chat"), *((seat, "/notices") for seat in battle.tokens)]
    asked += [(id, f"/orders/{id}") for id in views[-1]["fighters"] if id in battle.tokens]
    answers = [[seat, path, _lasting(await battle.get(path, seat))] for seat, path in asked]
    replaced = getattr(battle, "replaced", [])
    return {
        "id": battle.id,
        "tokens": battle.tokens,
        "replaced": replaced,
        "answers": [a for a in answers if a[2]],
    }


def _lasting(answer):
    return {key: answer[key] for key in ("messages", "orders", "push", "webhook") if answer.get(key)}


def _pack(path, data):
    path.write_bytes(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0))
