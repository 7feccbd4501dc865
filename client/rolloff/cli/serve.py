"""`rolloff serve`: the one place that knows both the server and the client."""

import asyncio
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from rolloff.cli.flags import flags_for
from rolloff.cli.rooms import print_links
from rolloff.events import Links
from rolloff.home import home_folder, host_key
from rolloff.hosting import DEFAULT_PORT, links_from
from rolloff_protocol.links import read_origin
from rolloff_protocol.messages import Tokens
from rolloff_server.app import running
from rolloff_server.embedded import embedded_redis
from rolloff_server.rooms import Rooms
from rolloff_server.settings import Settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--redis",
    metavar="URL",
    envvar="ROLLOFF_REDIS",
    help="Your own Redis, in place of a private one.",
)
def serve(host: str, port: int, redis: str | None, **chosen: Any) -> None:
    """Run the server, and print the first room's links.

    Example: rolloff serve --port 7655
    """
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.INFO)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(host, port, redis, Settings(host_key(make=True), **chosen)))


serve.params += flags_for(Settings, may_be_zero={"viewers_drawn", "bench_seconds"})


async def _serve(host: str, port: int, redis: str | None, settings: Settings) -> None:
    home, stop = home_folder(), asyncio.Event()
    loop = asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        redis = redis or await stack.enter_async_context(embedded_redis(home / "redis"))
        server = await stack.enter_async_context(running(redis, settings, host, port))
        shown = (
            "127.0.0.1" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        )
        origin = read_origin(f"{shown}:{server.port}")
        _greet(origin, await _first_room(server.rooms, origin), home)
        await stop.wait()


async def _first_room(rooms: Rooms, origin: str) -> Links:
    room, tokens = await rooms.first()
    return links_from(origin, Tokens(bytes(16), room, {str(role): t for role, t in tokens.items()}))


def _greet(origin: str, links: Links, home: Path) -> None:
    click.echo(f"Rolloff is running at {origin}\n")
    print_links(links)
    # Output that no terminal shows is somebody's log.
    key = f"#{quote(host_key(), safe='')}" if sys.stdout.isatty() else ""
    click.echo("\nOpen the GM's link in a browser, and give the others the players' link.")
    click.echo("In a terminal: rolloff join LINK --name YOU")
    click.echo(f"Make more rooms at {origin}/new{key}\n")
    click.echo(f"Data is kept in {home}. Ctrl-C stops the server.")
