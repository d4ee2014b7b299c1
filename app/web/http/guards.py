"""Middleware for every route: the origin check, the limits on a request, and the security headers."""

from fastapi import Request
from fastapi.requests import HTTPConnection
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.errors import Forbidden
from app.core.limits import BODY_BYTES, QUERY_BYTES, UPLOAD_BYTES, check_nesting
from app.core.messages import Msg, Refused
from app.core.origins import ascii_origin
from app.web.http.context import base_url
from app.web.http.errors import TooLarge, TooLong, answer
from app.web.http.headers import with_security_headers

UPLOADS = "/replay"


def is_cross_origin(connection: HTTPConnection) -> bool:
    """SameSite is not enough: a page on another port of this host would still send the cookie."""
    origin = connection.headers.get("origin")
    if origin is None:
        return connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if (theirs := ascii_origin(origin)) is None:
        return True
    # Behind a proxy the server may not know the scheme, so only the host and the port are compared.
    scheme = theirs.partition("://")[0]
    ours = (connection.headers.get("host", ""), base_url(connection).partition("://")[2])
    return theirs not in {ascii_origin(f"{scheme}://{host}") for host in ours}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            request = Request(scope, receive)
            await self._guard(request, with_security_headers(request, send))
        else:
            await self.app(scope, receive, send)

    async def _guard(self, request: Request, send: Send) -> None:
        app, receive = self.app, request.receive
        try:
            if len(request.scope["query_string"]) > QUERY_BYTES:
                request.scope["query_string"] = b""  # or the refusal's own page would read it
                raise TooLong(Msg("limit.body", most=QUERY_BYTES // 1024))
            if request.method not in ("GET", "HEAD"):
                if is_cross_origin(request):
                    raise Forbidden(Msg("input.wrong-origin"))
                receive = replaying(await _body_of(request), receive)
        except Refused as refused:
            app = answer(request, refused)
        except ClientDisconnect:
            return
        await app(request.scope, receive, send)


async def _body_of(request: Request) -> bytes:
    """The body is measured as it arrives, since Content-Length may be missing or false."""
    most = UPLOAD_BYTES if request.url.path == UPLOADS else BODY_BYTES
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise TooLarge(Msg("limit.body", most=most // 1024))
    # An upload is read only as a form.
    if "json" in request.headers.get("content-type", "") and request.url.path != UPLOADS:
        check_nesting(body.decode(errors="replace"))
    return bytes(body)


def replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
