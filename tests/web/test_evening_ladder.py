"""An evening on the word ladder, played wholly in browsers, with an overlay looking on."""

from collections import Counter

from playwright.async_api import expect

import rolloff
from tests.harness import next_event
from tests.web.evenings import audit_both_ways
from tests.web.table_page import TablePage
from tests.web.test_overlay import numbers, overlay

WAYS = ("up", "level", "down")
# Notes each card that has a purple die, however briefly it shows.
NOTE_PURPLE = """() => {
  window.purple = new Set();
  new MutationObserver(() => {
    for (const die of document.querySelectorAll('article .die-body[fill="#800080"]')) {
      purple.add(die.closest("article").dataset.number);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


async def announce(player, good, bad):
    for die, colour in (("good", good), ("bad", bad)):
        await (
            player.dialog.get_by_role("group", name=f"Your {die} die").get_by_label(colour).check()
        )
    await player.button(f"Announce {good} and {bad}").click()
    await expect(player.dialog).to_have_count(0)


async def expect_record(player, record):
    await player.button("Ladder dice").click()
    figures = player.dialog.get_by_role("listitem")
    await expect(figures).to_have_text([f"{record[way]} {way}" for way in WAYS])


def way_of(side):
    good, bad = side.faces
    return "level" if abs(good - bad) <= 1 else "up" if good < bad else "down"


async def test_a_ladder_evening(host, pages, tmp_path):
    links = await host.room("ladder", name="Teatime")
    gm = await TablePage.join(pages, links.gm, "GM")
    ana = await TablePage.join(pages, links.player, "Ana", "phone")
    stream = await overlay(pages, links.overlay, "duration=2")
    await stream.evaluate(NOTE_PURPLE)
    watcher = await host.join(links.watch)
    news = gm.page.get_by_role("main")

    await gm.button("Room menu").click()
    await gm.dialog.get_by_label("Start an evening").fill("The vicar's secret")
    await gm.button("Start").click()
    await expect(ana.page.get_by_role("main")).to_contain_text("The vicar's secret")
    for player, colours in ((ana, ("green", "purple")), (gm, ("white", "black"))):
        await player.button("Ladder dice").click()
        await announce(player, *colours)
    await expect(news).to_contain_text("purple")

    checks = [
        ("Good vs Average", "Eavesdrop"),
        ("Average+1 vs Great", "Pick the lock"),
        ("Poor", "Lie"),
    ]
    for number, (dice, label) in enumerate(checks, 1):
        await ana.roll(dice, label)
        await expect(await ana.result(number)).to_have_attribute("data-badge", "yours")
        await expect(await gm.result(number)).to_contain_text(label)
    await ana.attack("GM", "Great", "Stare him down")
    await gm.defend("Good")
    await ana.result(4)
    while 4 not in await numbers(stream):
        await stream.wait_for_timeout(100)
    assert await numbers(stream) == [1, 2, 3, 4]
    assert await stream.evaluate("[...purple]") == ["1", "2", "3", "4"]

    results = [await next_event(watcher, rolloff.Result) for _ in range(4)]
    record = Counter(way_of(result.sides[0]) for result in results)
    await expect_record(ana, record)
    await ana.button("Throw them out in disgust").click()
    await announce(ana, "gold", "red")
    retired = news.get_by_text("in disgust")
    for way in WAYS:
        await expect(retired).to_contain_text(f"{record[way]} {way}")

    await ana.roll("Good vs Good", "Run for it")
    last = await next_event(watcher, rolloff.Result)
    await expect_record(ana, Counter([way_of(last.sides[0])]))

    await watcher.export(path := tmp_path / "ladder.rolloff")
    report = rolloff.verify(path)
    assert (report.ok, report.rolls, report.voided, report.sealed) == (True, 5, 0, 0)
    await audit_both_ways(pages, path)
