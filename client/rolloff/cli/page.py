"""`rolloff page`."""

from hashlib import sha256
from pathlib import Path

import click

from rolloff.cli.output import json_option, print_json
from rolloff_protocol.errors import BadInput
from rolloff_protocol.text import printable
from rolloff_server import bundle


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE", help="The file to write.")
@json_option
def page(output: str, as_json: bool) -> None:
    """Write the table and the audit page as one HTML file.

    It runs from disk against any server, so it needs no code from the host.

    Example: rolloff page -o rolloff.html
    """
    file = bundle.load().get(bundle.SINGLE)
    if file is None:
        raise BadInput(bundle.UNBUILT.strip().replace("\n", " "))
    try:
        Path(output).write_bytes(file.plain)
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}.") from None
    checksum = sha256(file.plain).hexdigest()
    if as_json:
        print_json({"file": output, "sha256": checksum})
    else:
        click.echo(f"Saved. Open {printable(output)} in a browser.\nSHA-256: {checksum}")
