"""The connection to Redis. Commands from one turn of the event loop travel together."""

import asyncio
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from rolloff_protocol.errors import BadInput, Unreachable

Argument = bytes | str | int
_Queued = tuple[tuple[Argument, ...], asyncio.Future[Any]]


class Script:
    def __init__(self, name: str) -> None:
        self.text = files(__package__).joinpath("lua", f"{name}.lua").read_text("utf-8")
        self.sha = sha1(self.text.encode(), usedforsecurity=False).hexdigest()


class Link:
    """Never repeats a command. After Unreachable, a write may or may not have been stored."""

    def __init__(self, url: str) -> None:
        try:
            self.redis = Redis.from_url(
                url, protocol=2, retry=Retry(NoBackoff(), 0), socket_timeout=10
            )
        except ValueError:
            raise BadInput("A Redis address looks like redis://host:6379.") from None
        self._queue: list[_Queued] = []
        self._sender: asyncio.Task[None] | None = None

    def send(self, *command: Argument) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._queue.append((command, reply))
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())
        return reply

    async def run(self, script: Script, keys: list[str], args: list[Argument]) -> Any:
        try:
            return await self.send("EVALSHA", script.sha, len(keys), *keys, *args)
        except NoScriptError:
            return await self.send("EVAL", script.text, len(keys), *keys, *args)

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
        except (RedisError, OSError) as error:
            return [error] * len(queued)


def _away(error: Exception) -> Unreachable:
    # Redis's own text can quote a command's arguments, and those include secrets.
    return Unreachable(f"The server cannot use its storage ({type(error).__name__}).")
