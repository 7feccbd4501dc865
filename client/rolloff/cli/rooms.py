"""`rolloff new`."""

import asyncio
from dataclasses import asdict

import click

from rolloff.cli.options import rules_options, settings_from
from rolloff.cli.output import json_option, print_json
from rolloff.events import Links
from rolloff.hosting import DEFAULT_SERVER, create


def print_links(links: Links) -> None:
    for title, link in zip(
        ("GM", "Players", "Watchers", "Overlay"), asdict(links).values(), strict=True
    ):
        click.echo(f"  {title:<9}{link}")


@click.command()
@click.option("--server", default=DEFAULT_SERVER, show_default=True, help="The server's address.")
@click.option("--name", default="", help="The room's name.")
@rules_options
@json_option
def new(server: str, name: str, rules_name: str, pairs: tuple[str, ...], as_json: bool) -> None:
    """Make a room, and print its links.

    Example: rolloff new --name Cellar --rules elimination
    """
    links = asyncio.run(create(server, name=name, rules=rules_name, settings=settings_from(pairs)))
    if as_json:
        print_json(asdict(links))
    else:
        print_links(links)
