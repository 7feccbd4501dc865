"""What the processes that serve one room tell each other. Any of it may be lost."""

from typing import dataclass_transform

import msgspec

from rolloff_protocol.entries import Share


@dataclass_transform(frozen_default=True)
class _News(msgspec.Struct, frozen=True, tag=True):
    sender: bytes


class Appended(_News):
    pass


class Moved(_News):
    """Somebody came or went."""


class Called(_News):
    draw: bytes
    keys: tuple[bytes, ...]


class Committed(_News):
    draw: bytes
    key: bytes
    commit: bytes


class Revealed(_News):
    lock: bytes
    shares: dict[int, Share]


class Denied(_News):
    key: bytes


News = Appended | Moved | Denied | Called | Committed | Revealed
decode = msgspec.msgpack.Decoder(News).decode
