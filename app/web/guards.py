"""What stands before every route: the origin check, and the headers that every answer carries."""

from urllib.parse import urlsplit

from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.texts import Reader
from app.web.context import base_url, language_of

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a room's address is its key
}


def comes_from_elsewhere(connection: HTTPConnection) -> bool:
    """SameSite is not enough: a page on another port of this host would still send the cookie."""
    origin = connection.headers.get("origin")
    if origin is None:
        return connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    ours = (connection.headers.get("host", ""), urlsplit(base_url(connection)).netloc)
    return origin.partition("://")[2].lower() not in {host.lower() for host in ours if host}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        if scope["type"] == "websocket" and comes_from_elsewhere(HTTPConnection(scope)):
            await send({"type": "websocket.close", "code": 1008})
        elif scope["type"] != "http":
            await self.app(scope, receive, send)
        elif scope["method"] not in ("GET", "HEAD") and comes_from_elsewhere(
            request := HTTPConnection(scope)
        ):
            refusal = JSONResponse({"detail": Reader(language_of(request))("input.wrong-origin")}, 403)
            await refusal(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)
