"""Puts one server process together, and takes it apart in order."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from rolloff_protocol.errors import BadInput, Unreachable
from rolloff_server.gateway import Gateway
from rolloff_server.rooms import Rooms
from rolloff_server.settings import Settings
from rolloff_server.site import Site
from rolloff_server.store import Store


class Server(NamedTuple):
    port: int
    rooms: Rooms
    gateway: Gateway


@asynccontextmanager
async def running(redis: str, settings: Settings, host: str, port: int) -> AsyncIterator[Server]:
    async with AsyncExitStack() as stack:
        store = Store(redis)
        stack.push_async_callback(store.close)
        try:
            await store.ping()
        except Unreachable as error:
            raise Unreachable(f"{error} Check the --redis address, and that Redis runs.") from None
        rooms = Rooms(store, settings)
        gateway = Gateway(rooms, Site(store).respond)
        stack.push_async_callback(gateway.close)
        stack.push_async_callback(rooms.close)
        stack.callback(gateway.tasks.start(gateway.sweep()).cancel)
        listener = await _listen(gateway, host, port)
        stack.callback(listener.close)
        yield Server(listener.sockets[0].getsockname()[1], rooms, gateway)


async def _listen(gateway: Gateway, host: str, port: int) -> asyncio.Server:
    try:
        return await asyncio.get_running_loop().create_server(
            gateway.connection, host, port, backlog=2048
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise BadInput(
            f"Cannot listen on {host}:{port}: {reason}. Try another --port or --host."
        ) from None
