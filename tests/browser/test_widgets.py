"""Components keep their state, and rows their elements, while the page changes around them."""

from playwright.async_api import expect

from support.pages import button, field


async def test_rows_and_what_is_open_in_them_stay_with_their_items(node, visit):
    page = await visit(f"{node.url}/new")
    second = page.get_by_role("group", name="Fighter 2")
    await button(second, "Paste a sheet").click()
    await second.locator("textarea").fill("Health - 7")
    await button(second, "Add: Attacks").click()
    added = await second.get_by_role("group", name="Attacks").locator(".item").last.element_handle()
    await button(second, "Remove: Axe").click()
    await button(page, "Remove: Kaya").click()
    await expect(page.locator(".entry")).to_have_count(1)
    await expect(page.locator("textarea")).to_have_value("Health - 7")
    assert await added.evaluate("row => row.isConnected")


async def test_what_is_typed_in_a_tab_outlasts_a_look_at_another(node, visit):
    page = await visit((await node.create()).seat("gm").link)
    await button(page, "Chat").click()
    await field(page, "Message").fill("Wait")
    await button(page, "GM").click()
    await page.get_by_text("Change a fighter").click()
    await field(page, "Energy").first.fill("3")
    await button(page, "Chat").click()
    await expect(field(page, "Message")).to_have_value("Wait")
    await button(page, "GM").click()
    await expect(field(page, "Energy").first).to_have_value("3")
    await page.get_by_text("Change a fighter").click()
    await field(page, "Fighter").select_option(label="Beryl")
    await expect(field(page, "Energy").first).to_have_value("10")


async def test_only_a_die_of_six_sides_has_pips(node, visit):
    page = await visit(node.url)
    await page.evaluate("""async () => {
        const [{ mount }, { die }] = await Promise.all([import("/app/drawing/dom.js"), import("/app/ui/widgets.js")]);
        const root = document.body.appendChild(document.createElement("aside"));
        mount(root, () => [die(5), die(5, 20), die(1000, 1000)]);
    }""")
    await expect(page.locator("aside .die")).to_have_text(["", "5", "1000"])
    await expect(page.locator("aside circle")).to_have_count(5)
    await expect(page.get_by_role("img", name="Die: 5 (d20)")).to_be_visible()
