"""Middleware that gives a browser, with its next request, a new token whose answer it never received.

A guest has no other way back in. The token is on offer only until it has been seen in use.
"""

from contextlib import suppress

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts.people import token_hash
from app.store import receipts
from app.store.database import Unavailable
from app.web.http.browsers import Browser, browser_of
from app.web.http.context import TOKEN_COOKIE, database_of, set_token_cookie, token_set_by
from app.web.http.gate import FILES
from app.web.http.repeats.sealing import Seal


class Handovers:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_for_people = scope["type"] == "http" and not _is_exempt(scope["path"])
        if is_for_people and (browser := browser_of(request := Request(scope))):
            await self._serve(request, browser, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _serve(self, request: Request, browser: Browser, receive: Receive, send: Send) -> None:
        held, owed = request.cookies.get(TOKEN_COOKIE, ""), None
        # The page is in the seal so that cookies which were copied some pages ago open nothing.
        seals = [Seal(browser.secret, page, held) for page in (browser.page, browser.page_before)]
        with suppress(Unavailable):
            owed = await _owed(request, held, seals)

        async def send_with_token(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = token_set_by(message["headers"])
                if owed and given is None:
                    carrier = Response()
                    set_token_cookie(request, carrier, owed)
                    MutableHeaders(scope=message).append("Set-Cookie", carrier.headers["set-cookie"])
                elif given and given not in (held, owed):
                    with suppress(Unavailable):
                        await _offer(request, given, seals[0])
            await send(message)

        await self.app(_with_token(request, owed) if owed else request.scope, receive, send_with_token)


def _is_exempt(path: str) -> bool:
    return path.startswith(("/api/", "/parts/")) or FILES.fullmatch(path) is not None


async def _owed(request: Request, held: str, seals: list[Seal]) -> str | None:
    database, hash, named = database_of(request), token_hash(held), {seal.name: seal for seal in seals}
    async with database.read() as connection:
        rows = await receipts.find_handovers(connection, hash, named.keys())
    if any(row.token_hash == hash for row in rows):
        async with database.write_once() as connection:
            await receipts.drop_handover(connection, hash)
    tokens = (named[row.browser_hash].open(row.token).decode() for row in rows if row.browser_hash in named)
    return next(tokens, None)


async def _offer(request: Request, token: str, seal: Seal) -> None:
    async with database_of(request).write_once() as connection:
        await receipts.add_handover(connection, token_hash(token), seal.name, seal.close(token.encode()))


def _with_token(request: Request, token: str) -> Scope:
    """The request as it would have come. Of two cookies with one name, the later is read."""
    cookies = "; ".join([*request.headers.getlist("cookie"), f"{TOKEN_COOKIE}={token}"])
    scope = dict(request.scope)
    MutableHeaders(scope=scope)["cookie"] = cookies
    return scope
