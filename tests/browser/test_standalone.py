"""The HTML export, opened from a disk."""

import tomllib

import pytest
from playwright.async_api import expect

from support.chain import Chain
from support.cli import EXAMPLES
from support.nodes import AP
from support.pages import PHONE, button, serious_violations
from turnwright.projections.export import ExportOptions, file

NASTY = "</script><img src=x><!-- $title"


@pytest.fixture
def save(tmp_path):
    def save(chain, lang="en"):
        path, options = tmp_path / "battle.html", ExportOptions("html", lang)
        path.write_bytes(file(chain.history, options))
        return path.as_uri()

    return save


def duel():
    kaya, oren = AP["fighters"]
    no_criticals = {"critical_at": 19}
    chain = Chain(AP | {"title": NASTY, "house": no_criticals, "fighters": [kaya | {"name": NASTY}, oren]})
    chain.play("kaya", "move", to=[1, 1], text=NASTY)
    chain.play("kaya", "attack", target="oren")
    chain.play("oren", "block", ap=5)
    return chain


async def test_a_duel_replays_with_no_network(visit, save):
    page, requests = await visit("about:blank", offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    await page.clock.install()
    await page.goto(address := save(duel()))
    oren, seq = page.locator(".fighter", has_text="Oren"), page.locator("#seq")
    await expect(oren).to_contain_text("250/300")
    await expect(page.locator(".die")).to_have_count(3)
    await expect(page.locator("blockquote")).to_have_text(NASTY)
    await expect(page.locator(".fighter strong").first).to_have_text(NASTY)
    assert (await page.title(), await page.locator("img").count()) == (NASTY, 0)

    await button(page, "Step back").click()
    await expect(oren).to_contain_text("300/300")
    await expect(page.locator(".die").first).to_be_hidden()
    await page.keyboard.press("Home")
    await expect(page.locator(".token").first).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".token").first).to_have_css("transform", "matrix(1, 0, 0, 1, 1, 1)")
    await page.get_by_role("slider").fill("0")
    await expect(seq).to_have_text("1")
    await button(page, "Play").click()
    await page.clock.run_for(10_000)
    await expect(seq).to_have_text("4")
    await expect(button(page, "Play")).to_be_visible()
    assert requests == [address]


async def test_teams_and_a_field_fit_a_phone_at_night(visit, save):
    setup = tomllib.loads((EXAMPLES / "d6-field.toml").read_text(encoding="utf-8"))
    chain = Chain({key: setup[key] for key in ("title", "rules", "fighters")})
    for step in setup["steps"][:5]:
        chain.play(**step)
    page = await visit(save(chain, "ru"), color_scheme="dark", **PHONE)
    await expect(page.locator(".fighter-group .fighter")).to_have_count(6)
    await expect(page.locator("body")).to_have_css("background-color", "rgb(22, 21, 27)")
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    assert await serious_violations(page) == []
    await button(page, "В начало").click()
    await expect(page.locator(".fighter-group")).to_have_count(0)


async def test_a_large_arena_shows_where_the_fight_ended(visit, save):
    fighters = [one | {"at": [80 + n, 90]} for n, one in enumerate(AP["fighters"])]
    chain = Chain(AP | {"house": {"width": 100, "height": 100}, "fighters": fighters})
    chain.play("oren", "yield")
    page = await visit(save(chain), **PHONE)
    await expect(page.locator('[data-token="kaya"]')).to_be_in_viewport()
    assert await serious_violations(page) == []


async def test_without_scripts_it_is_a_plain_log(visit, save):
    page = await visit(save(duel()), java_script_enabled=False)
    await expect(page.get_by_text("Oren blocks 50%.")).to_be_visible()
    await expect(page.get_by_role("cell", name="250/300")).to_be_visible()
    await expect(page.locator("#controls")).to_be_hidden()
