"""`rolloff rooms`, `backup` and `restore`. They go to the storage, so they need no server."""

import asyncio
import os
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, TypeVar

import click

from rolloff.cli.output import json_option, print_json
from rolloff.cli.rooms import print_links
from rolloff.home import home_folder
from rolloff.hosting import DEFAULT_SERVER, links_from
from rolloff.reading import opened
from rolloff_protocol.errors import BadInput, Unreachable
from rolloff_protocol.links import read_origin
from rolloff_protocol.messages import Tokens
from rolloff_protocol.text import printable
from rolloff_server.backup import restoring, taking
from rolloff_server.backup.file import Reader
from rolloff_server.catalogue import catalogue
from rolloff_server.embedded import borrowed_redis
from rolloff_server.store import Store

T = TypeVar("T")
_OUTCOMES = {
    "added": "added",
    "advanced": "brought forward",
    "replaced": "replaced",
    "kept": "already here",
}
_redis_option = click.option(
    "--redis",
    metavar="URL",
    envvar="ROLLOFF_REDIS",
    help="Your own Redis, in place of the data folder's.",
)


@click.command()
@_redis_option
@click.option("--links", is_flag=True, help="Also print each room's links, the GM's among them.")
@click.option("--server", default=DEFAULT_SERVER, show_default=True, help="The address in links.")
@json_option
def rooms(redis: str | None, links: bool, server: str, as_json: bool) -> None:
    """List the rooms, the last played first.

    Example: rolloff rooms --links --server https://dice.example.org
    """
    origin, found = read_origin(server), _with_store(redis, catalogue)
    if not as_json:
        click.echo("Room      Last played         Rolls  Seats  Name" if found else "No rooms.")
    for room in found:
        at = datetime.fromtimestamp(room.at // 1000, UTC)
        own = links_from(origin, Tokens(bytes(16), room.id, room.tokens))
        if as_json:
            facts = {"room": room.id.hex(), "name": room.name, "rolls": room.rolls}
            facts |= {"seats": room.seats, "last_played": at.isoformat()}
            print_json(facts | {"links": asdict(own)} if links else facts)
            continue
        counts = f"{room.rolls:>7}  {room.seats:>5}"
        when, name = f"{at.astimezone():%Y-%m-%d %H:%M}", printable(room.name)
        click.echo(f"{room.id.hex()[:8]}  {when}  {counts}  {name}".rstrip())
        if links:
            print_links(own)


@click.command()
@click.option("-o", "--output", metavar="FILE", required=True, help="The file to write.")
@_redis_option
def backup(output: str, redis: str | None) -> None:
    """Write every room and the host's key to one file. Play can go on meanwhile.

    The file holds every secret: whoever reads it can enter any room as its GM.

    Example: rolloff backup -o rolloff.backup
    """
    key = _kept_key()
    with _private(Path(output)) as file:
        count = _with_store(redis, lambda store: taking.take(store, key, file))
    click.echo(f"Wrote {_rooms(count)} to {printable(output)}. Keep it private.")


@click.command()
@click.argument("file")
@_redis_option
@click.option(
    "--replace",
    is_flag=True,
    help="Let the backup win over rooms that have gone another way, and take its host's key and "
    "first room.",
)
def restore(file: str, redis: str | None, replace: bool) -> None:
    """Bring back the rooms in a backup. A room that is as far or further is left alone.

    Example: rolloff restore rolloff.backup
    """
    with opened(file) as source:
        reader = Reader(source)
        done = _with_store(redis, lambda store: restoring.restore(store, reader, replace), new=True)
    counts = Counter[str](done.rooms.values())
    told = ", ".join(f"{counts[key]} {words}" for key, words in _OUTCOMES.items() if counts[key])
    click.echo(f"{_rooms(len(done.rooms))}{told and ': '}{told}.")
    if not done.host_key or done.host_key == (kept := _kept_key()):
        return
    if kept and not replace:
        click.echo("This machine keeps its own host's key. --replace takes the backup's.")
        return
    with _private(home_folder() / "host-key") as key_file:
        key_file.write(done.host_key.encode())
    click.echo("The host's key is restored. A server reads it when it starts.")


def _with_store(redis: str | None, work: Callable[[Store], Awaitable[T]], new: bool = False) -> T:
    async def run() -> T:
        async with _store(redis, new) as store:
            return await work(store)

    return asyncio.run(run())


@asynccontextmanager
async def _store(redis: str | None, new: bool) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        if not redis:
            folder = home_folder() / "redis"
            # An empty backup of the wrong folder would look like a good one.
            if not (new or folder.exists()):
                raise BadInput(
                    f"No server keeps data in {folder.parent}. Set ROLLOFF_HOME, or pass --redis."
                )
            redis = await stack.enter_async_context(borrowed_redis(folder))
        store = Store(redis)
        stack.push_async_callback(store.close)
        try:
            await store.check_format(claim=False)
        except Unreachable as error:
            raise Unreachable(f"{error} Check the --redis address, and that Redis runs.") from None
        yield store


def _kept_key() -> str:
    """The key that `serve` made. One from the environment is the host's own to carry."""
    path = home_folder() / "host-key"
    if not path.exists():
        return ""
    with opened(path) as file:
        return file.read().decode("utf-8-sig", "replace").strip()


@contextmanager
def _private(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner reads, and that replaces an earlier one once it is whole."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot write {path}: it is not an ordinary file.")
        target = path.resolve()
        handle, draft = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            Path(draft).replace(target)
        finally:
            with suppress(FileNotFoundError):
                Path(draft).unlink()
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror or error}.") from None


def _rooms(count: int) -> str:
    return f"{count} room{'' if count == 1 else 's'}"
