"""Writes a room to one file, and checks such a file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rolloff.channel import Channel
from rolloff.follower import Follower, Forked
from rolloff_protocol.audit import Audit, audit
from rolloff_protocol.errors import BadInput
from rolloff_protocol.export import EntryRecord, ExportWriter, HeadRecord, PartRecord

StrPath = str | os.PathLike[str]


def verify(path: StrPath) -> Audit:
    """Checks an export offline. Raises BadInput for a file that is no export."""
    try:
        with Path(path).open("rb") as file:
            return audit(file)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror or error}.") from None


async def download(follower: Follower, channel: Channel, path: StrPath) -> None:
    """The whole log, which must pass through the head that this device has checked."""
    head, last, signature = follower.state, None, b""
    with _writing(Path(path)) as writer:
        while last is None or last.seq < head.seq:
            page, entries = await follower.fetch(channel, last.seq + 1 if last else 0)
            if any(entry.seq == head.seq and entry.hash != head.hash for entry in entries):
                raise Forked("The server's history differs from the one that this device has seen.")
            records = [EntryRecord(entry.raw, entry.hash) for entry in entries]
            if last is None:
                writer.add([records.pop(0), *follower.journal.orphans()])
            writer.add([*map(PartRecord, page.parts), *records])
            last, signature = entries[-1], page.signature
        writer.add([HeadRecord(signature)])


@contextmanager
def _writing(path: Path) -> Iterator[ExportWriter]:
    """A file that is already there is replaced only by a whole export."""
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Name the file to write.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".rolloff-") as folder:
            draft = Path(folder, "export")
            with draft.open("wb") as file:
                writer = ExportWriter(file)
                yield writer
                writer.finish()
            draft.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
