"""The connections to Redis. Commands from one turn of the event loop travel together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError

from rolloff_protocol.errors import Unreachable
from rolloff_server import tally
from rolloff_server.store.nodes import AWAY, Address, nodes_at

Argument = bytes | str | int
_Queued = tuple[tuple[Argument, ...], asyncio.Future[Any]]
# A master that has been replaced goes on taking writes, so waiting for an error is not enough.
_WATCH_SECONDS = 0.5


class Script:
    def __init__(self, name: str) -> None:
        self.text = files(__package__).joinpath("lua", f"{name}.lua").read_text("utf-8")
        self.sha = sha1(self.text.encode(), usedforsecurity=False).hexdigest()


class Link:
    """Never repeats a command. After Unreachable, a write may or may not have been stored."""

    def __init__(self, url: str) -> None:
        self._nodes = nodes_at(url)
        self._lanes: dict[Address, _Lane] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._located = asyncio.Event()
        self.on_refresh: Callable[[], None] = lambda: None

    async def send(self, *command: Argument) -> Any:
        """Goes to the server that holds the command's first key."""
        return await (await self._lane(command[1] if command[1:] else "")).send(command)

    async def run(self, script: Script, keys: list[str], args: list[Argument]) -> Any:
        lane = await self._lane(keys[0])
        try:
            return await lane.send(("EVALSHA", script.sha, len(keys), *keys, *args))
        except NoScriptError:
            return await lane.send(("EVAL", script.text, len(keys), *keys, *args))

    async def send_to_all(self, *command: Argument) -> list[Any]:
        await self._lane("")
        lanes = [self._lane_at(address) for address in self._nodes.masters()]
        return [await lane.send(command) for lane in lanes]

    async def holder(self, key: str) -> Redis:
        return (await self._lane(key)).redis

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        for lane in self._lanes.values():
            await lane.close()
        await self._nodes.close()

    async def _lane(self, key: Argument) -> "_Lane":
        if self._nodes.moves:
            self._watcher = self._watcher or asyncio.create_task(self._watch())
            await self._located.wait()
        try:
            return self._lane_at(self._nodes.holder(str(key)))
        except AWAY as error:
            raise _away(error) from None

    def _lane_at(self, address: Address) -> "_Lane":
        if address not in self._lanes:
            self._lanes[address] = _Lane(self._nodes.connect(address))
        return self._lanes[address]

    async def _watch(self) -> None:
        while True:
            with suppress(*AWAY):
                await self._nodes.refresh()
                self.on_refresh()
            self._located.set()
            await asyncio.sleep(_WATCH_SECONDS)


class _Lane:
    """One server's queue, so that a shard that is away holds up no other."""

    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self._queue: list[_Queued] = []
        self._sender: asyncio.Task[None] | None = None

    def send(self, command: tuple[Argument, ...]) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._queue.append((command, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())
        return reply

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self.redis.aclose()

    async def _drain(self) -> None:
        while self._queue:
            queued, self._queue = self._queue, []
            results = await self._execute(queued)
            for (_, reply), result in zip(queued, results, strict=True):
                if reply.done():
                    continue
                if isinstance(result, NoScriptError):
                    reply.set_exception(result)
                elif isinstance(result, Exception):
                    reply.set_exception(_away(result))
                else:
                    reply.set_result(result)
        self._sender = None

    async def _execute(self, queued: list[_Queued]) -> list[Any]:
        pipeline = self.redis.pipeline(transaction=False)
        for command, _ in queued:
            pipeline.execute_command(*command)
        try:
            return await pipeline.execute(raise_on_error=False)
        except AWAY as error:
            return [error] * len(queued)


def _away(error: Exception) -> Unreachable:
    tally.redis_failed()
    # Redis's own text can quote a command's arguments, and those include secrets.
    return Unreachable(f"The server cannot use its storage ({type(error).__name__}).")
