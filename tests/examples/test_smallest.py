"""The rule set in docs/building/rule-sets.md, which leaves all that it can to the defaults."""

import re
import tomllib

from support.cli import EXAMPLES, serve
from support.nodes import eventually
from support.plugins import install


def listing(language):
    page = (EXAMPLES.parent / "docs/building/rule-sets.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


async def test_it_has_odds_a_bot_and_snapshots(nodes, redis_url, store, tmp_path):
    package = tomllib.loads(listing("toml"))["project"]
    env = install(tmp_path, package["name"], package["entry-points"])
    (tmp_path / "slaps.py").write_text(listing("python"), encoding="utf-8")
    async with serve("--port", 0, "--redis-url", redis_url, "--no-rate-limit", env=env) as server:
        node = await nodes.reach(server.url)
        battle = await node.create({"rules": "slaps", "fighters": [{"id": "ann"}, {"id": "bob", "hp": 1}]})
        slap = (await battle.seat("ann").offers()).offers[0]
        assert (slap.label, slap.odds, slap.damage) == ("Slap", {"hit": "1/1"}, "7/2")
        assert (await battle.seat("ann").preview({"type": "end_turn", "by": "ann"})).label == "End the turn"
        await battle.play("ann", "set_bot", on=True)
        while await battle.play("gm", "narrate", text="A hush.") < 101:
            pass
        await eventually(lambda: store.hlen(f"tw:{{{battle.id}}}:snapshots"))
        view = await battle.view_when(lambda view: view["winner"])
        assert [fighter["conditions"] for fighter in view["fighters"].values()] == [[], ["defeated"]]
