"""A battle that a later release wrote is refused in plain words on every path, and left as it is."""

import asyncio
import json
from copy import deepcopy
from types import SimpleNamespace

import pytest

from support.forgery import rechained
from support.nodes import eventually
from turnwright.clients.cli.main import main
from turnwright.domain.base.phrase import Refusal
from turnwright.domain.log.commit import Stored, canonical
from turnwright.domain.log.history import History
from turnwright.server.battles.schedule import KEY as SCHEDULE
from turnwright.server.operations.backup_file import Writer
from turnwright.server.storage.copies import Copy, Entry
from turnwright.server.storage.keys import key

from . import keyspace
from .stored import first_release

RELEASE = first_release()
STORED = RELEASE.battles["d6-long"]
LATER = {
    "format": lambda records: records[0]["events"][0].update(format=1000),
    "rules_version": lambda records: records[0]["events"][0].update(rules_version=1000),
    "event": lambda records: records[-1]["events"].append({"type": "omen_seen"}),
    "command": lambda records: records[-1]["command"].update(type="pray"),
}
CAUSES = {"format": "format 1000", "rules_version": "d6 1000", "event": "“omen_seen”", "command": "“pray”"}


def line_of(record):
    body = canonical({name: value for name, value in record.items() if name != "hash"})
    return b'%b,"hash":"%b"}' % (body[:-1], record["hash"].encode())


def lines_with(change):
    records = deepcopy(STORED.records)
    LATER[change](records)
    return [line_of(record) for record in rechained(records)]


@pytest.fixture(params=LATER)
async def newer(request, store):
    """In Redis with all its keys, among them a snapshot that this release cannot read."""
    lines, pattern = lines_with(request.param), key(STORED.id, "*")
    await keyspace.load(store, {name: one for name, one in RELEASE.keys.items() if STORED.id in name})
    await store.delete(key(STORED.id, "log"))
    for seq, line in enumerate(lines, start=1):
        await store.xadd(key(STORED.id, "log"), {"commit": line}, f"{seq}-0")
    await store.hset(key(STORED.id, "snapshots"), "100", "of a later shape")
    before = await keyspace.dump(store, pattern)

    def check(message):
        assert "stored by a newer Turnwright" in message
        assert CAUSES[request.param] in message

    async def untouched():
        return await keyspace.dump(store, pattern) == before

    return SimpleNamespace(lines=lines, export=b"\n".join(lines), check=check, untouched=untouched)


async def cli(capsys, *arguments):
    """In this process, since each command is run for each kind of newer battle."""
    status = await asyncio.to_thread(main, ["--lang", "en", *map(str, arguments)])
    return status, "".join(capsys.readouterr())


async def test_a_node_refuses_it(node, newer):
    battle = STORED.on(node)
    paths = (
        "",
        "?at=1",
        "/commits",
        "/offers",
        "/export",
        "/stats",
        "/chat",
        "/notices",
        "/orders/ami",
        "/ws",
    )
    for status, refusal in [
        *[await battle.call("GET", path, "gm") for path in paths],
        await battle.submit("gm", {"type": "pause", "by": "gm"}),
        await battle.call("POST", "/forks", "gm"),
        await battle.call("POST", "/chat", "gm", json={"name": "", "text": "Hello?"}),
        await node.call("POST", "/api/imports", data=newer.export),
    ]:
        assert (status, refusal["code"]) == (409, "newer_format")
        newer.check(refusal["message"])
    assert await newer.untouched()


async def test_the_steward_leaves_it_and_its_appointment(nodes, store, newer, caplog):
    await store.zadd(SCHEDULE, {(appointment := f"{STORED.id} {len(newer.lines)} 1"): 1})
    await nodes.start()

    async def postponed():
        return await store.zscore(SCHEDULE, appointment) > 1

    await eventually(postponed)
    newer.check(caplog.text)
    assert await newer.untouched()


async def test_verify_and_rebuild_refuse_it(newer, redis_url, tmp_path, capsys):
    (file := tmp_path / "export.jsonl").write_bytes(newer.export)
    for expected, *arguments in [(2, "verify", file), (1, "rebuild", "--redis-url", redis_url)]:
        status, said = await cli(capsys, *arguments)
        assert status == expected
        newer.check(said)
    assert await newer.untouched()


async def test_a_backup_carries_it_and_brings_it_back(newer, store, redis_url, tmp_path, capsys):
    status, said = await cli(capsys, "backup", file := tmp_path / "backup", "--redis-url", redis_url)
    assert (status, await newer.untouched()) == (0, True)
    newer.check(said)
    newer.check((await cli(capsys, "restore", file, "--redis-url", redis_url))[1])
    assert await newer.untouched()
    await store.flushall()
    newer.check((await cli(capsys, "restore", file, "--redis-url", redis_url))[1])
    assert [fields[b"commit"] for _, fields in await store.xrange(key(STORED.id, "log"))] == newer.lines


async def test_a_later_releases_backup_is_refused_whole(newer, store, redis_url, tmp_path, capsys):
    with (file := tmp_path / "backup").open("wb") as written:
        writer = Writer(written, 0)
        log = [Entry(f"{seq}-0", ((b"commit", line),)) for seq, line in enumerate(newer.lines, start=1)]
        writer.add(Copy(STORED.id, {b"key": b"another"}, log, []))
        writer.finish()
    status, said = await cli(capsys, "restore", file, "--replace", "--redis-url", redis_url)
    assert (status, await newer.untouched()) == (2, True)
    newer.check(said)


async def test_a_node_that_is_serving_it_stops_at_the_first_newer_commit(nodes, store):
    battle = await (await nodes.start(heartbeat_seconds=0.05)).create(visibility="public")
    socket = await battle.socket("gm")
    first = json.loads(await battle.seat().export())
    second = first | {"seq": 2, "id": "later", "command": {"type": "pray", "by": "gm"}, "events": []}
    del second["seals"], second["salts"]
    await store.xadd(key(battle.id, "log"), {"commit": line_of(rechained([first, second])[1])}, "2-0")
    frame = await socket.next("error")
    assert (frame["code"], frame["fatal"], await socket.closed()) == ("newer_format", True, 1008)
    assert (await battle.submit("gm", {"type": "pause", "by": "gm"}))[1]["code"] == "newer_format"
    assert await store.xlen(key(battle.id, "log")) == 2


def test_an_unknown_type_under_a_wrong_hash_is_damage():
    *lines, last = lines_with("event")
    with pytest.raises(Refusal, match="is damaged"):
        History.load([*map(Stored, [*lines, last.replace(b"omen_seen", b"omen_sewn")])])
