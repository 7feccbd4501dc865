"""A viewer helps to roll."""

from playwright.async_api import expect

from tests.harness import eventually
from tests.web.table_page import TablePage


async def test_a_viewer_volunteers_and_sees_that_their_phone_helped(hosts, pages, axe):
    host = await hosts(viewer_call_seconds=30, call_seconds=30, viewer_reveal_seconds=30)
    links, bot = await host.party()
    gm = await TablePage.join(pages, links.gm, "Streamer")
    viewer = await pages.open(links.watch, "phone")
    await gm.button("Invite").click()
    await gm.button("Let viewers witness").click()
    await viewer.get_by_role("button", name="Help roll").click()
    await expect(viewer.get_by_role("button", name="Stop helping")).to_be_visible()
    await viewer.reload()
    await expect(viewer.get_by_role("button", name="Stop helping")).to_be_visible()

    assert "a viewer" in (await bot.roll("1d20")).witnesses
    await expect(viewer.get_by_text("your phone helped roll that")).to_be_visible()
    assert await axe(viewer) == []

    await viewer.get_by_role("button", name="Stop helping").click()
    (room,) = host.server.rooms.open.values()
    await eventually(lambda: not room.presence.volunteers)
    assert "a viewer" not in (await bot.roll("1d20")).witnesses
