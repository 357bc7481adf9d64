from playwright.async_api import expect

from support.pages import PHONE, button, field, serious_violations


async def test_the_key_is_asked_for_once_and_the_form_is_kept(nodes, visit):
    node = await nodes.start(create_key="сезам 100%")
    page = await visit(f"{node.url}/new", **PHONE)
    dialog, create = page.get_by_role("dialog"), page.locator("main button[type=submit]")
    await button(page, "Ambush in the ruins").click()
    await field(page, "Title").fill("Behind a door")
    await create.click()
    await expect(dialog).to_contain_text("asks for a creation key")
    assert await serious_violations(page) == []
    await button(page, "Cancel").click()
    await expect(field(page, "Title")).to_have_value("Behind a door")

    await create.click()
    await field(dialog, "Creation key").fill("сезам")
    await button(page, "Continue").click()
    await expect(dialog).to_contain_text("key is wrong")
    await expect(field(dialog, "Creation key")).to_have_value("сезам")
    await field(dialog, "Creation key").fill("сезам 100%")
    await page.keyboard.press("Enter")
    await page.get_by_role("link", name="Open as the GM").click()
    await expect(page).to_have_title("Behind a door · Turnwright")

    await button(page, "Forum").click()
    await page.get_by_text("What if…").click()
    await button(page, "Fork from entry 1").click()
    await button(page, "Fork").click()
    await expect(page.get_by_role("link", name="Open as the GM")).to_be_visible()


async def test_a_chosen_file_is_imported_once_the_key_is_given(nodes, visit):
    export = await (await (await nodes.start()).create()).seat().export()
    page = await visit(f"{(await nodes.start(create_key='sesame')).url}/archive", locale="ru", **PHONE)
    file = {"name": "duel.jsonl", "mimeType": "text/plain", "buffer": export + b" " * 3_000_000}
    await page.locator("input[type=file]").set_input_files(file)
    await field(page, "Ключ для создания боёв").fill("sesame")
    await button(page, "Продолжить").click()
    await expect(page.locator('a[href*="/b/"][href*="#"]').first).to_be_visible()
