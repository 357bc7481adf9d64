import json

import pytest
from playwright.async_api import expect

from support.forgery import rechained
from support.nodes import AP
from support.pages import button, reaches


@pytest.fixture
async def battle(node):
    battle = await node.create(AP, title='Дуэль "\u2028\x7f 🎲', house={"critical_multiplier": 1.25})
    await battle.play("kaya", "attack", target="oren")
    await battle.play("oren", "block", ap=1, text="Долгий пост. " * 40)
    for _ in range(3):
        await battle.play("gm", "skip")
    return battle


async def test_the_keyboard_and_the_scrubber_move_through_a_battle_that_goes_on(battle, visit):
    page = await visit(battle.seat().link)
    await reaches(6, page)
    for key, seq in (("ArrowLeft", 5), ("Home", 1), ("ArrowRight", 2), ("End", 6)):
        await page.keyboard.press(key)
        await reaches(seq, page)
    await page.get_by_role("slider").fill("2")
    await battle.play("gm", "skip")
    await expect(page.locator(".replay")).to_contain_text("Entry 2 of 7")
    await expect(page.locator(".commit")).to_have_count(2)
    await expect(page.locator(".legend li")).to_have_text(["Kaya 300", "Oren 300"])
    assert await page.locator(".plot .trace").nth(1).evaluate("path => path.getBBox().height") > 20
    await button(page, "Back to live").click()
    await reaches(7, page)


async def test_it_plays_by_itself_to_the_end(battle, visit):
    page = await visit(f"{battle.seat().link}?at=1")
    await reaches(1, page)
    await button(page, "4×").click()
    await button(page, "Play").click()
    await reaches(6, page)
    await expect(button(page, "Play")).to_be_visible()


async def test_a_link_to_a_moment_holds_no_seat(battle, visit):
    page = await visit(battle.seat("kaya").link, permissions=["clipboard-read", "clipboard-write"])
    await button(page, "Replay from entry 3").click()
    await button(page, "Copy a link to this moment").click()
    await expect(page.get_by_role("alert")).to_have_text("Copied.")
    assert await page.evaluate("navigator.clipboard.readText()") == f"{battle.seat().link}?at=3"


async def test_the_log_draws_the_dice_and_cites_book_and_ruling_apart(battle, visit):
    page = await visit(battle.seat().link)
    entry = page.locator('[data-commit="3"]')
    roll = next(event for event in (await battle.commits())[2]["events"] if event["type"] == "roll_made")
    await expect(entry.locator(".die circle")).to_have_count(sum(roll["faces"]))
    await entry.get_by_text("15% block").click()
    await expect(entry.locator("details[open] .rule b")).to_have_text(["Book:", "Ruling:"])


def forge_a_face(records):
    roll = next(event for event in records[2]["events"] if event["type"] == "roll_made")
    roll["faces"][0] = roll["faces"][0] % 6 + 1


# Neighbours differ in their verdicts, so that none can pass on the one before.
FORGERIES = [
    (lambda records: None, True, "All is sound. Entries: 6; dice checked: 3."),
    (forge_a_face, False, "Entry 3 does not match the hash chain."),
    (forge_a_face, True, "The dice of entry 3 are not the promised ones."),
    (lambda records: records[3].update(at=1), True, "Entry 4 is not what this page was shown."),
    (
        lambda records: records[2].update(secret="0" * 64),
        True,
        "The dice of entry 3 are not the promised ones.",
    ),
    (lambda records: records.pop(), True, "Entry 6 is not what this page was shown."),
]


async def test_the_browser_catches_a_forged_log_by_itself(battle, visit):
    export, page = await battle.seat().export(), await visit(battle.seat().link)
    await expect(page.locator(".commit")).to_have_count(6)
    for forge, rehash, verdict in FORGERIES:
        records = [json.loads(line) for line in export.splitlines()]
        forge(records)
        forged = "\n".join(map(json.dumps, rechained(records) if rehash else records))
        await page.route("**/export*", lambda route, _, body=forged: route.fulfill(body=body), times=1)
        await button(page, "Check the dice").click()
        await expect(page.locator(".verdict")).to_contain_text(verdict)
