"""A hero against five thugs, played wholly in browsers, with an overlay looking on."""

import re

from playwright.async_api import expect

import rolloff
from tests.harness import damage, next_event
from tests.web.evenings import audit_both_ways
from tests.web.table_page import TablePage
from tests.web.test_overlay import overlay

# No thug's die will explode its way past this bonus, so there is always damage to undo.
HERO = "Hero, Sword: 1d20+2d8+500, Dodge: 1d20+1d12"


async def test_a_hero_against_five_thugs(host, pages, tmp_path):
    links = await host.room("basic", name="Cellar")
    gm = await TablePage.join(pages, links.gm, "GM")
    ana = await TablePage.join(pages, links.player, "Ana", "phone")
    stream = await overlay(pages, links.overlay, "duration=8")
    watcher = await host.join(links.watch)
    await gm.add("Thug ×5, 1d20")
    await ana.add(HERO)

    await ana.aim("Thug 1")
    await expect(ana.submit).to_contain_text(re.compile("hits .*%"))
    await ana.button("Attack Thug 1").click()
    first = await next_event(watcher, rolloff.Result)
    await expect(stream.get_by_text(first.sentence)).to_be_visible()
    await expect(await ana.result(1)).to_have_attribute("data-badge", "yours")
    await expect(ana.target("Thug 1")).to_have_attribute("title", f"{first.margin} damage")

    await gm.act_as("All Thugs")
    await gm.aim("Hero")
    await gm.button("All Thugs attack Hero").click()
    await expect(ana.challenges).to_contain_text("Thug 1 and 4 more attack Hero")
    await ana.button("Defend: Dodge (1d20+1d12)").click()
    blows = [await next_event(watcher, rolloff.Result) for _ in range(5)]
    assert sorted(blow.sides[0].name for blow in blows) == [f"Thug {n}" for n in range(1, 6)]
    assert {blow.sides[1].formula for blow in blows} == {"1d20+1d12"}
    await expect(ana.page.locator(".roll-group").get_by_role("article")).to_have_count(5)

    before = watcher.characters
    await gm.button("Rules: Basic pools").click()
    await gm.page.get_by_role("radio", name="Elimination").check()
    await gm.button("Save for everyone").click()
    await expect(ana.button("Rules: Elimination")).to_be_visible()
    assert watcher.characters == before

    await ana.attack("Thug 2")
    mistake = await next_event(watcher, rolloff.Result, lambda result: result.number == 7)
    assert (mistake.rules, damage(watcher)["Thug 2"]) == ("elimination", mistake.margin)
    await expect(ana.target("Thug 2")).to_have_attribute("title", f"{mistake.margin} damage")
    await gm.button("Void…", await gm.result(7)).click()
    await gm.page.get_by_role("textbox", name="Reason").fill("Out of turn")
    await gm.button("Void roll").click()
    await expect(ana.target("Thug 2")).to_have_attribute("title", "0 damage")
    await expect(await ana.result(7)).to_contain_text("Out of turn")

    await ana.button("Redo", await ana.result(7)).click()
    redo = await next_event(watcher, rolloff.Result, lambda result: result.number == 8)
    await expect(stream.locator('[data-number="8"][data-badge]')).to_be_visible(timeout=60_000)
    assert (redo.redo, [side.name for side in redo.sides]) == (7, ["Hero", "Thug 2"])
    await expect(ana.target("Thug 2")).to_have_attribute("title", f"{redo.margin} damage")

    await watcher.export(path := tmp_path / "thugs.rolloff")
    report = rolloff.verify(path)
    assert (report.ok, report.rolls, report.voided, report.sealed) == (True, 8, 1, 0)
    await audit_both_ways(pages, path)
