import json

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
