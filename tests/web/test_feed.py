"""Cards, their working and the history, read on the watch page."""

import asyncio

import pytest
from playwright.async_api import expect

from rolloff.declaring import Declaration
from rolloff_protocol.entries import Throw
from rolloff_protocol.rules import parse
from rolloff_protocol.stakes import Play, Side, Stakes
from rolloff_server import resolve
from tests.harness import eventually

MARKUP = "<img src=x onerror=a()>WWWWWWWW"
OVERFLOWING = """() => [...document.querySelectorAll("html, .feed-scroll, article")]
  .filter((element) => element.scrollWidth > element.clientWidth).length"""


async def watch(pages, links, device="desktop", **options):
    page = await pages.open(links.watch, device, **options)
    await expect(page.get_by_role("region", name="Results")).to_be_visible()
    return page


def card_of(page, number):
    return page.locator(f'article[data-number="{number}"][data-badge]')


async def contest(attacker, attack, defender, defence, **options):
    challenge = await attacker.challenge(defender.me.name, attack)
    await eventually(lambda: defender.challenges)
    return await defender.answer(challenge, defence, **options)


@pytest.mark.parametrize(
    ("rules", "attack", "defence", "scheme"),
    [
        ("total", "4d6kh3+2", "1d20+1d4+1d10+1d100+2dF+1d2+1d7", "light"),
        ("basic", "1d20+2d8+3", "1d20+1d12", "dark"),
        ("elimination", "1d20+1d12+2d8", "1d20+1d8+2d6", "light"),
        ("ladder", "Good", "Average", "dark"),
    ],
)
async def test_the_working_draws_every_die(host, pages, axe, rules, attack, defence, scheme):
    links, gm, ana = await host.party("Ana", rules=rules)
    page = await watch(pages, links, "phone", color_scheme=scheme)
    result = await contest(ana, attack, gm, defence)
    card = card_of(page, result.number)
    await expect(card).to_contain_text(result.sentence)
    await card.get_by_role("button", name="Working").press("Enter")
    drawn = sum(len(side.faces) for side in result.sides)
    await expect(card.locator(".work-picture .die")).to_have_count(drawn)
    await expect(card.get_by_role("listitem")).to_have_text(list(result.working))
    await expect(card.locator(".bout-won")).to_have_count(int(result.winner is not None))
    for button in await card.get_by_role("button").all():
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert not await axe(page)
    assert not await page.evaluate(OVERFLOWING)


async def test_a_badge_explains_itself(host, pages):
    links, _, ana = await host.party("Ana")
    result = await ana.roll("1d20")
    card = card_of(await watch(pages, links), result.number)
    await card.get_by_role("button", name="checked").click()
    await expect(card).to_contain_text("fair if any one of its witnesses is honest")
    await expect(card.get_by_text("Witnesses:")).to_contain_text("Ana")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_only_news_is_announced_and_it_tumbles_unless_motion_is_reduced(host, pages, motion):
    links, _, ana = await host.party("Ana")
    await ana.roll("1d20")
    context = await pages.context(reduced_motion=motion)
    await context.add_init_script(
        """window.tumbled = new Set();
        addEventListener("animationstart", ({ target }) =>
          tumbled.add(target.closest("article")?.dataset.number));"""
    )
    page = await context.new_page()
    await page.goto(links.watch)
    await expect(card_of(page, 1)).to_be_visible()
    results = [await ana.roll("1d1") for _ in range(2)]
    await expect(page.get_by_role("log").locator("p")).to_have_text(
        [f"Ana rolls 1. Roll {result.number}, checked." for result in results]
    )
    tumbled = set(await page.evaluate("[...tumbled]"))
    assert tumbled == (set() if motion == "reduce" else {"2", "3"})


async def test_a_sealed_side_shows_only_who_won(host, pages):
    links, gm, ana = await host.party("Ana")
    page = await watch(pages, links)
    result = await contest(ana, "1d20", gm, "3d6+7000 # ambush", show="me")
    card = card_of(page, result.number)
    await expect(card).to_have_attribute("data-badge", "unproven")
    await expect(card).to_contain_text("GM beats Ana.")
    await expect(card.get_by_text("Sealed", exact=True)).to_be_visible()
    await expect(card.locator(".die")).to_have_count(1)
    assert "ambush" not in await page.content()


async def test_markup_long_words_and_heaps_of_dice_fit_a_narrow_screen(host, pages):
    links, gm, player = await host.party(MARKUP)
    page = await watch(pages, links, viewport={"width": 320, "height": 400})
    label = "<b>" + "M" * 70
    result = await contest(player, f"300d6 # {label}", gm, "1d1000000*1000000")
    card = card_of(page, result.number)
    for text in (MARKUP, label, "+276 more"):
        await expect(card).to_contain_text(text)
    await card.get_by_role("button", name="Working").click()
    await expect(card).to_contain_text("+240 more")
    await expect(page.locator("img")).to_have_count(0)
    assert not await page.evaluate(OVERFLOWING)


async def test_loaded_dice_are_impossible_to_miss(host, pages, axe, monkeypatch):
    links, _, ana = await host.party("Ana")
    page = await watch(pages, links, "phone")
    await expect(page.get_by_role("alert")).to_have_count(0)
    monkeypatch.setattr(resolve, "Throw", lambda secret, faces: Throw(secret, (faces[0] % 20 + 1,)))
    card = card_of(page, (await ana.roll("1d20")).number)
    await expect(card).to_have_attribute("data-badge", "failed")
    await expect(card).to_contain_text("This roll does not check")
    await expect(card.locator(".bout-score")).to_have_count(0)
    await expect(page.get_by_role("alert")).to_contain_text("A fairness check failed")
    assert not await axe(page)


async def test_each_of_several_opponents_has_its_own_bout(host, pages):
    links, gm, ana, bo = await host.party("Ana", "Bo")
    page = await watch(pages, links, "phone")
    # The SDK challenges one seat at a time, but the wire takes more.
    rules, declaration = gm._rules(None, None), Declaration(gm._follower, "all")
    attacker = declaration.side(gm._mine(), Play(parse(rules, "1d6+10").terms))
    stakes = Stakes(rules, (attacker, Side(ana.me.id), Side(bo.me.id)))
    await gm._connection.request(declaration.id, declaration.declare(stakes))
    await eventually(lambda: ana.challenges and bo.challenges)
    await asyncio.gather(
        ana.answer(ana.challenges[0], "1d6"), bo.answer(bo.challenges[0], "1d6+20")
    )
    card = card_of(page, 1)
    await expect(card.locator(".bout-name")).to_have_text(["GM", "Ana", "GM", "Bo"])
    await expect(card.locator(".bout-won .bout-name")).to_have_text(["GM", "Bo"])
    await expect(card.locator(".die")).to_have_count(3)


async def test_a_long_game_pages_back_in_place_and_stays_small(host, pages):
    links, ana = await host.party()
    live = await watch(pages, links, reduced_motion="reduce")
    for _ in range(10):
        results = [await ana.roll("1d20") for _ in range(31)]
        await expect(card_of(live, results[-1].number)).to_be_in_viewport()
    assert await live.get_by_role("article").count() <= 50
    await live.close()

    page = await watch(pages, links)
    await expect(card_of(page, 310)).to_be_in_viewport()
    await expect(page.get_by_text("checked from entry")).to_have_count(1)
    feed, cards = page.get_by_role("region", name="Results"), page.locator("article")
    while (oldest := await cards.first.get_attribute("data-number")) != "1":
        top = await feed.evaluate(
            """(feed, number) => {
              feed.scrollTop = 0;
              return feed.querySelector(`[data-number="${number}"]`).getBoundingClientRect().top;
            }""",
            oldest,
        )
        await expect(cards.first).not_to_have_attribute("data-number", oldest)
        assert (await card_of(page, oldest).bounding_box())["y"] == pytest.approx(top, abs=2)
        assert await cards.count() <= 150
    await expect(page.get_by_text("checked from entry")).to_have_count(0)

    before = await cards.first.bounding_box()
    result = await ana.roll("1d20")
    await expect(page.get_by_role("log")).to_contain_text(f"Roll {result.number}")
    assert await cards.first.bounding_box() == before
    await page.get_by_role("button", name="Latest").click()
    await expect(card_of(page, result.number)).to_be_in_viewport()
    assert await cards.count() <= 50
