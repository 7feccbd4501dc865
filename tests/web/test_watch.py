"""The audience's page."""

from playwright.async_api import expect

from tests.harness import eventually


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
    await gm.set_delay(2)
    result = await ana.roll("1d20")
    await expect(page.get_by_text("Delayed by 2 s", exact=True)).to_be_visible()
    await expect(page.get_by_role("article")).to_contain_text(result.sentence)


async def test_it_follows_initiative_and_offers_no_controls(host, pages, axe):
    links, gm, ana, bo = await host.party("Ana", "Bo")
    page = await pages.open(links.watch, "phone")
    ask = await gm.ask("Initiative", initiative=True)
    await eventually(lambda: ana.asks and bo.asks)
    await ana.reply(ask, "1d1+4")
    await bo.reply(ask, "1d1+9")
    asks = page.get_by_role("region", name="Asks")
    await expect(asks.get_by_role("listitem")).to_have_text(["Bo 10", "Ana 5"])
    await gm.next_turn(ask)
    await expect(asks.locator("[aria-current=true]")).to_have_text("Bo 10")
    await expect(asks.get_by_role("button")).to_have_count(0)
    await expect(page.get_by_role("button", name="Void…")).to_have_count(0)
    assert not await axe(page)


async def test_a_missing_or_wrong_link_is_explained(host, pages):
    page = await pages.open(f"{host.origin}/watch")
    await expect(page.get_by_role("heading")).to_have_text("This page needs a watch link")
    page = await pages.open(f"{host.origin}/watch#{'A' * 64}")
    await expect(page.get_by_role("heading")).to_have_text("This table cannot be watched")
