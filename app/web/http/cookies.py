"""Middleware that renews the cookies with each page, since a browser keeps none for more than 400 days."""

from contextlib import suppress

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts.people import identify
from app.store.database import Unavailable
from app.texts import LANGUAGES
from app.web.http.context import (
    LANGUAGE_COOKIE,
    TOKEN_COOKIE,
    database_of,
    set_language_cookie,
    set_token_cookie,
    token_set_by,
)


class CookieRenewal:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_renewing(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                headers = MutableHeaders(scope=message)
                is_html = headers.get("content-type", "").startswith("text/html")
                if is_html and token_set_by(headers.raw) is None:
                    for cookie in await _renewed(Request(scope)):
                        headers.append("Set-Cookie", cookie)
            await send(message)

        # Not with what a page polls for: a late answer could undo a sign-in made in another tab.
        is_page = scope.get("method") == "GET" and not scope["path"].startswith("/parts/")
        await self.app(scope, receive, send_renewing if is_page else send)


async def _renewed(request: Request) -> list[str]:
    carrier, cookies = Response(), request.cookies
    with suppress(Unavailable):
        if (token := cookies.get(TOKEN_COOKIE)) and await identify(database_of(request), token):
            set_token_cookie(request, carrier, token)
    if cookies.get(LANGUAGE_COOKIE) in LANGUAGES:
        set_language_cookie(carrier, cookies[LANGUAGE_COOKIE])
    return carrier.headers.getlist("set-cookie")
