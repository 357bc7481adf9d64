import asyncio
import json

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from support.cli import turnwright
from support.nodes import AP


async def test_the_archive_is_searched_and_titles_stay_text(node):
    wanted = await node.create(title="Ёлки \x1b[2J", visibility="public")
    await wanted.play("ami", "yield")
    await node.create(AP, title="Ёлки", visibility="public")
    done = await turnwright("archive", "елк", "--state", "ended", "--server", node.url)
    heading, names, link = done.stdout.splitlines()
    assert heading.endswith("(d6, won by Beryl)")
    assert "\x1b" not in heading
    assert (names.strip(), link.strip()) == ("Ami — Beryl", f"{node.url}/b/{wanted.id}")


async def test_a_link_and_its_export_give_the_same_statistics(node, tmp_path):
    battle = await node.create(AP, visibility="private")
    await battle.play("kaya", "attack", target="oren")
    await battle.play("oren", "take")
    (tmp_path / "battle.jsonl").write_bytes(await battle.seat("gm").export())
    offline = await turnwright("stats", tmp_path / "battle.jsonl", "--json")
    assert json.loads(offline.stdout) == (stats := await battle.get("/stats", "gm"))
    drawn = await turnwright("stats", battle.seat("gm").link)
    assert [row.split() for row in drawn.stdout.splitlines()[:3]] == [
        ["Damage", "dealt"],
        ["Kaya", str(stats["fighters"]["kaya"]["dealt"]), "█" * 20],
        ["Oren", "0"],
    ]


async def test_json_keeps_names_that_the_locale_cannot_spell(node):
    battle = await node.create(fighters=[{"id": "ами"}, {"id": "берил"}], visibility="public")
    link = battle.seat().link
    runs = [("stats", link), ("fork", link), ("archive", "--server", node.url)]
    western = {"PYTHONIOENCODING": "cp1252"}
    for done in await asyncio.gather(*(turnwright(*run, "--json", env=western) for run in runs)):
        assert '"ами"' in done.stdout


async def test_another_program_on_the_port_is_told_in_words():
    async def welcome(_):
        return web.Response(text="It works!")

    async with RawTestServer(welcome) as server:
        link = server.make_url("/b/abc")
        for done in await asyncio.gather(turnwright("notify", link), turnwright("stats", link)):
            assert (done.returncode, "not a Turnwright server's" in done.stderr) == (1, True)
