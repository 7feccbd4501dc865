"""Plain HTTP on the websocket's port."""

from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from rolloff_protocol.errors import Unreachable
from rolloff_server.store import Store


class Site:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def respond(self, request: Request) -> Response:
        response = await self._route(request)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _route(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            return _plain(HTTPStatus.METHOD_NOT_ALLOWED)
        if request.path.partition("?")[0] != "/healthz":
            return _plain(HTTPStatus.NOT_FOUND)
        try:
            await self._store.ping()
        except Unreachable:
            return _plain(HTTPStatus.SERVICE_UNAVAILABLE)
        return _plain(HTTPStatus.OK)


def _plain(status: HTTPStatus) -> Response:
    body = f"{status.phrase}\n".encode()
    headers = {
        "Content-Type": "text/plain",
        "Content-Length": str(len(body)),
        "Connection": "close",
    }
    return Response(status, status.phrase, Headers(headers), body)
