"""The page behind a real TLS proxy."""

import asyncio
import os
import shutil

from playwright.async_api import expect

from tests.processes import free_port
from tests.web.browsing import lacking
from tests.web.table_page import TablePage

CADDYFILE = """{{
  admin off
  auto_https disable_redirects
  skip_install_trust
}}
https://table.test:{port} {{
  bind 127.0.0.1
  tls internal
  reverse_proxy 127.0.0.1:{upstream}
}}
"""


async def test_a_roll_through_caddy_gets_the_tick(host, pages, tmp_path):
    binary, port = shutil.which("caddy") or lacking("Caddy (apt install caddy)"), free_port()
    (tmp_path / "Caddyfile").write_text(CADDYFILE.format(port=port, upstream=host.port))
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    caddy = await asyncio.create_subprocess_exec(
        binary, "run", cwd=tmp_path, env=os.environ | folders, stderr=asyncio.subprocess.PIPE
    )
    try:
        while b"certificate obtained" not in (line := await caddy.stderr.readline()):
            assert line, "Caddy has stopped."
        link = (await host.room()).player.replace(host.origin, f"https://table.test:{port}")
        ana = await TablePage.join(pages, link, "Ana", ignore_https_errors=True)
        await ana.roll("1d20")
        await expect(await ana.result(1)).to_have_attribute("data-badge", "yours")
    finally:
        caddy.kill()
        await caddy.communicate()
