"""Redis, which holds the only authoritative copy of every room."""

import secrets

from rolloff_protocol.log import Entry
from rolloff_server.store.link import Link, Script
from rolloff_server.store.news import Listener
from rolloff_server.store.room import FORMAT, RoomStore

_CREATE = Script("create")
_ROOMS = "rolloff:rooms"
_FIRST = "rolloff:first"


class Store:
    def __init__(self, url: str) -> None:
        self._link = Link(url)
        self._process = secrets.token_bytes(8)
        self._listener = Listener(self._link, self._process)

    def room(self, id: bytes) -> RoomStore:
        return RoomStore(self._link, self._listener, self._process, id)

    async def create(self, first: Entry, secret: bytes) -> None:
        room = self.room(first.hash)
        # Listed before it exists, so that a crash cannot leave a room that no list has.
        await self._link.send("SADD", _ROOMS, first.hash)
        await self._link.run(
            _CREATE, room.keys("room", "log"), [FORMAT, secret, first.hash, first.raw]
        )

    async def first_room(self) -> bytes | None:
        id: bytes | None = await self._link.send("GET", _FIRST)
        return id

    async def offer_first_room(self, id: bytes) -> None:
        await self._link.send("SET", _FIRST, id, "NX")

    async def delete(self, id: bytes) -> None:
        if id == await self.first_room():
            await self._link.send("DEL", _FIRST)
        await self.room(id).delete()
        await self._link.send("SREM", _ROOMS, id)

    async def ping(self) -> None:
        await self._link.send("PING")

    async def close(self) -> None:
        await self._listener.close()
        await self._link.close()
