"""The audience's page."""

from playwright.async_api import expect

from rolloff_protocol.actions import SetTable


async def test_it_shows_the_room_and_who_is_here(host, pages, axe):
    links, _, ana = await host.party("Ana", name="The <i>Cellar</i>")
    page = await pages.open(links.watch, "phone")
    await expect(page.get_by_role("heading", level=1)).to_have_text("The <i>Cellar</i>")
    await expect(page.get_by_text("At the table: GM, Ana")).to_be_visible()
    await expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    await expect(page.get_by_text("No rolls yet")).to_be_visible()
    assert not await axe(page)
    assert links.watch.split("#")[1] not in page.url
    result = await ana.roll("1d20")
    await expect(page.get_by_role("article")).to_contain_text(result.sentence)
    await expect(page.get_by_text("No rolls yet")).to_have_count(0)
    await expect(page.get_by_role("button", name="Again")).to_have_count(0)


async def test_it_says_when_it_is_offline_and_catches_up(host, pages):
    links, _, ana = await host.party("Ana")
    page = await pages.open(links.watch)
    await expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    await host.stop()
    await expect(page.get_by_role("status")).to_contain_text("The connection is lost")
    await host.start()
    result = await ana.roll("1d20")
    await expect(page.get_by_role("article")).to_contain_text(result.sentence)
    await expect(page.get_by_role("status")).to_have_text("")


async def test_a_delay_is_shown_and_rolls_still_come(host, pages):
    links, gm, ana = await host.party("Ana")
    page = await pages.open(links.watch)
    await expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    await gm._do(SetTable(delay=2))
    result = await ana.roll("1d20")
    await expect(page.get_by_text("Delayed by 2 s", exact=True)).to_be_visible()
    await expect(page.get_by_role("article")).to_contain_text(result.sentence)


async def test_a_missing_or_wrong_link_is_explained(host, pages):
    page = await pages.open(f"{host.origin}/watch")
    await expect(page.get_by_role("heading")).to_have_text("This page needs a watch link")
    page = await pages.open(f"{host.origin}/watch#{'A' * 64}")
    await expect(page.get_by_role("heading")).to_have_text("This table cannot be watched")
