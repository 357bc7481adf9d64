"""A page holds the end of the log, and fetches the rest only for someone who looks back."""

import pytest
from playwright.async_api import expect

from support.nodes import AP, eventually
from support.pages import button, make_move, reaches


@pytest.fixture
async def battle(node):
    """Commit 2 is a post that commit 3 hides, and each later one passes a turn."""
    battle = await node.create(AP)
    await battle.play("kaya", "post", text="Long ago.")
    await battle.play("gm", "hide_post", seq=2)
    socket = await battle.socket("gm")
    for _ in range(247):
        await socket.command({"type": "skip", "by": "gm"})
    return battle


async def test_it_opens_at_its_end_and_can_be_read_and_sought_anywhere(battle, visit):
    page, frames = await visit("about:blank"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    await page.goto(str(battle.seat("gm").link))
    await expect(page.locator('[data-commit="250"]')).to_be_in_viewport()
    assert sum('"type":"commit"' in frame for frame in frames) == 100
    await button(page, "Check the dice").click()
    await expect(page.locator(".verdict")).to_contain_text("All is sound. Entries: 250;")
    await page.locator('[data-fighter="oren"]').click()
    await expect(page.locator(".inspected")).to_contain_text("Sword")

    await reaches(await battle.play("gm", "undo", to=140), page)
    await page.get_by_text("Show earlier moves").click()
    await expect(page.locator(".commit")).to_have_count(200)
    await expect(page.locator(".commit.voided")).to_have_count(110)
    await page.get_by_label("Replay from entry 120").click()
    await reaches(120, page)
    await page.get_by_role("slider").fill("5")
    await expect(button(page.locator('[data-commit="2"]'), "Show the post")).to_be_visible()


async def test_an_old_damaged_entry_is_named_and_play_goes_on(battle, nodes, store, visit):
    await eventually(lambda: store.hexists(f"tw:{{{battle.id}}}:snapshots", 200))
    await store.xdel(f"tw:{{{battle.id}}}:log", "170-0")
    page = await visit(battle.on(await nodes.start()).seat("oren").link)
    await expect(page.locator(".side .warning")).to_contain_text("of this battle is damaged")
    await make_move(page, "End the turn")
    await expect(page.locator('[data-commit="251"]')).to_be_visible()
