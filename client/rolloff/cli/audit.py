"""`rolloff export` and `rolloff verify`."""

import asyncio
from dataclasses import asdict

import click

import rolloff
from rolloff.cli.output import json_option, print_json
from rolloff_protocol.audit import summary
from rolloff_protocol.text import printable


@click.command()
@click.argument("link")
@click.option("-o", "--output", required=True, metavar="FILE", help="The file to write.")
@json_option
def export(link: str, output: str, as_json: bool) -> None:
    """Write a room's log to one file, without its sealed parts.

    Example: rolloff export LINK -o tonight.rolloff
    """

    async def download() -> None:
        async with rolloff.join(link, seat=False) as table:
            await table.export(output)

    asyncio.run(download())
    if as_json:
        print_json({"file": output})
    else:
        click.echo(f"Saved. Check it with: rolloff verify {printable(output)}")


@click.command()
@click.argument("file")
@json_option
def verify(file: str, as_json: bool) -> None:
    """Check an export, offline.

    Example: rolloff verify tonight.rolloff
    """
    audit = rolloff.verify(file)
    if as_json:
        print_json(asdict(audit))
    else:
        click.echo(printable(summary(audit)))
    if not audit.ok:
        raise SystemExit(1 if audit.problem else 3)
