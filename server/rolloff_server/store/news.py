"""What the processes that serve one room tell each other. Any of it may be lost."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import dataclass_transform

import msgspec
from redis.exceptions import RedisError

from rolloff_protocol.entries import Share
from rolloff_server.store.link import Link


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
_decode = msgspec.msgpack.Decoder(News).decode


class Listener:
    """One subscriber connection for the whole process."""

    def __init__(self, link: Link, process: bytes) -> None:
        self._pubsub = link.redis.pubsub()
        self._process = process
        self._handlers: dict[bytes, Callable[[News], None]] = {}
        self._reader: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()

    async def listen(self, channel: str, handler: Callable[[News], None]) -> None:
        self._handlers[channel.encode()] = handler
        async with self._changing:
            await self._pubsub.ssubscribe(channel)
        self._reader = self._reader or asyncio.create_task(self._read())

    async def ignore(self, channel: str, handler: Callable[[News], None]) -> None:
        async with self._changing:
            # The room may have been opened again since.
            if self._handlers.get(channel.encode()) == handler:
                del self._handlers[channel.encode()]
                with suppress(RedisError, OSError):
                    await self._pubsub.sunsubscribe(channel)

    async def close(self) -> None:
        if self._reader:
            self._reader.cancel()
            await asyncio.wait([self._reader])
        await self._pubsub.aclose()

    async def _read(self) -> None:
        while True:
            try:
                message = await self._pubsub.get_message(timeout=None)
            except (RedisError, OSError):
                # The next read reconnects and subscribes again. Heartbeats mend the gap.
                await asyncio.sleep(0.2)
                continue
            if message and message["type"] == "smessage":
                with suppress(msgspec.DecodeError):
                    news, handler = _decode(message["data"]), self._handlers.get(message["channel"])
                    if handler and news.sender != self._process:
                        handler(news)
