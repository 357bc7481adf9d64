"""Exports through the API and the command."""

import asyncio

import pytest

from support.cli import turnwright
from turnwright.domain.log.verify import verify
from turnwright.server.admission.rate_limit import PER_MINUTE
from turnwright.server.api import record_routes


async def two_turns(node, **changes):
    battle = await node.create(**changes)
    await battle.play("ami", "end_turn", text="Ами ждёт.")
    await battle.play("beryl", "end_turn", text="Beryl waits. " * 100)
    return battle


async def download(battle, query, **options):
    url = f"{battle.node.url}/api/battles/{battle.id}/export?{query}"
    async with battle.node.session.get(url, **options) as response:
        assert response.status == 200
        return response, await response.text()


async def test_the_last_turn_comes_in_parts_with_a_link_and_no_token(node):
    battle = await two_turns(node)
    found = await battle.get("/forum?turn=last&length=1000&lang=ru", "gm")
    told = "\n\n".join(found["parts"])
    assert (found["first"], found["last"], len(found["parts"]) > 1) == (3, 3, True)
    assert f"[url={node.url}/b/{battle.id}?at=3]Открыть" in told
    assert not any(token in told for token in battle.tokens.values())
    assert (await download(battle, "format=bbcode&turn=2&length=1000&lang=ru"))[1] == told + "\n"


@pytest.mark.parametrize(
    ("format", "kind", "suffix"),
    [("bbcode", "text/plain", "txt"), ("markdown", "text/markdown", "md"), ("html", "text/html", "html")],
)
async def test_each_format_is_a_file_in_utf8(node, format, kind, suffix):
    battle = await two_turns(node)
    response, text = await download(battle, f"format={format}&to=2")
    assert (response.content_type, response.charset) == (kind, "utf-8")
    assert response.content_disposition.filename == f"{battle.id}-1-2.{suffix}"
    assert "Ами ждёт." in text


async def test_the_start_of_a_log_verifies(node):
    _, text = await download(await two_turns(node), "to=2")
    assert verify(text.splitlines()).seq == 2


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("format=html", 400, "choose from: bbcode, markdown"),
        ("from=3&to=2", 400, "starts at commit 3"),
        ("from=0", 404, "no commit 0"),
        ("to=9", 404, "no commit 9"),
        ("to=-1", 400, "to: must be a commit's number"),
        ("turn=first", 400, "turn: must be a turn's number"),
        ("turn=9", 404, "no turn 9"),
        ("turn=1&from=1", 400, "not both"),
        ("length=999", 400, "from 1000 to 1000000"),
        ("length=" + "9" * 20, 400, "from 1000 to 1000000"),
    ],
)
async def test_a_bad_option_is_refused_with_its_cause(node, query, status, cause):
    found, body = await (await two_turns(node)).call("GET", f"/forum?{query}")
    assert found == status
    assert cause in body["message"]


async def test_a_private_battle_is_exported_only_to_its_seats(node):
    battle = await two_turns(node, visibility="private")
    assert [(await battle.call("GET", "/forum", seat))[0] for seat in (None, "ami")] == [403, 200]


async def test_a_host_header_that_is_no_host_gives_no_link(node):
    _, text = await download(await two_turns(node), "format=bbcode", headers={"Host": "a][b]c"})
    assert "[url" not in text


async def test_only_long_exports_are_rationed(nodes, monkeypatch):
    monkeypatch.setattr(record_routes, "LIGHT_COMMITS", 2)
    monkeypatch.setitem(PER_MINUTE, "heavy", 0.5)
    battle = await two_turns(await nodes.start(rate_limit=True))
    assert [(await battle.call("GET", path))[0] for path in ("/forum", "/forum?turn=1")] == [429, 200]


async def test_the_command_tells_a_link_and_its_file_alike(node, tmp_path):
    battle, log = await two_turns(node), tmp_path / "duel.jsonl"
    log.write_bytes(await battle.seat().export())
    options = ("--format", "bbcode", "--turn", 1, "--lang", "ru")
    live, offline, refused = await asyncio.gather(
        turnwright("export", battle.seat("ami").link, *options),
        turnwright("export", log, *options),
        turnwright("export", log, "--to", 9),
    )
    assert "[quote]Ами ждёт.[/quote]" in offline.stdout
    assert (
        live.stdout == f"{offline.stdout}[url={node.url}/b/{battle.id}?at=2]Открыть этот момент боя[/url]\n"
    )
    assert (refused.returncode, refused.stderr.strip()) == (2, f"{log}: The log has no commit 9")
