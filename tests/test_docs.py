"""The manual's examples run, and its links lead somewhere."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from tests.harness import eventually

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_ten_line_bot_defends(host):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL)[1]
    assert len(code.splitlines()) <= 10
    links, gm = await host.party()
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, links.player, stdout=asyncio.subprocess.PIPE
    )
    try:
        await eventually(lambda: len(gm.seats) == 2)
        result = await gm.result(await gm.challenge("Bot", "1d20"))
        assert (await bot.stdout.readline()).decode().strip() == result.sentence
    finally:
        bot.kill()
        await bot.wait()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


async def test_the_character_file_in_the_manual_loads(host, tmp_path):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/playing.md").read_text(), re.DOTALL)[1]
    (tmp_path / "thugs.toml").write_text(text)
    _, gm = await host.party()
    thugs = await gm.load_characters(tmp_path / "thugs.toml")
    assert [(thug.name, thug.defence) for thug in thugs] == [
        (f"Thug {n}", "Dodge") for n in range(1, 6)
    ]
