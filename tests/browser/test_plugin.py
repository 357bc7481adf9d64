"""A rule set that the app has never heard of, on a phone."""

from playwright.async_api import expect

from support.cli import serve
from support.nodes import Battle
from support.pages import PHONE, button, field, make_move, offer, reaches
from support.plugins import install_snowballs
from turnwright.clients import Link


async def test_a_snowball_fight_is_created_and_played_to_its_end(nodes, redis_url, visit, tmp_path):
    flags = ["--port", 0, "--redis-url", redis_url, "--no-rate-limit"]
    async with serve(*flags, env=install_snowballs(tmp_path)) as server:
        gm = await visit(f"{server.url}/new", **PHONE)
        await button(gm, "Snowballs").click()
        for number in (1, 2):
            await field(gm.get_by_role("group", name=f"Fighter {number}"), "Warmth").fill("2")
        await field(gm.get_by_role("group", name="Fighter 1"), "Snowballs").fill("1")
        await button(gm, "Create the battle").click()
        await expect(gm.get_by_role("heading", name="The battle is ready")).to_be_visible()
        gm_link, *links, _ = [await link.input_value() for link in await gm.locator(".link-row input").all()]
        link = Link.parse(gm_link)
        battle = Battle(await nodes.reach(server.url), link.battle, {"gm": link.token})
        mila, tim = await visit(links[0], **PHONE), await visit(links[1], **PHONE, locale="ru")

        await expect(offer(mila, "Throw")).to_contain_text("50")
        await make_move(mila, "Throw")
        await expect(tim.locator(".banner")).to_contain_text("Бросить снежок")
        card = tim.locator('.fighter[data-fighter="mila"]')
        await expect(card.locator(".gauge")).to_have_text(["Тепло2/2", "Снежки0/1"])
        await expect(card.locator(".tag")).to_have_text(["без снежков"])
        await reaches(await battle.play("gm", "grant", fighter="tim", amount=-6), tim)
        await make_move(tim, "Поймать")

        await expect(mila.locator(".banner")).to_contain_text("Winner: Mila")
        await expect(tim.locator(".commit").filter(has_text="Шлёп! Tim в снегу. Тепло: 0.")).to_have_count(1)
