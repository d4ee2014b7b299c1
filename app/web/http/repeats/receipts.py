"""Middleware that acts on a form once: the same form from the same browser gets the first answer again."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from urllib.parse import parse_qs

import msgspec
from fastapi import Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.accounts.people import identify
from app.core.errors import TooMany
from app.rooms.rate_limits import Rate
from app.store import receipts
from app.store.database import Unavailable
from app.store.tables import now
from app.web.http.browsers import KEY_FIELD, browser_of
from app.web.http.context import database_of, token_of, token_set_by
from app.web.http.errors import answer as refusal
from app.web.http.guards import UPLOADS, replaying
from app.web.http.limits import throttle
from app.web.http.repeats.sealing import Seal

CHANGE_NOTHING = (UPLOADS, "/replay/line")
KEPT_FOR = timedelta(minutes=10)
KEPT_BRIEFLY = timedelta(seconds=10)  # where the same request could soon be meant anew
CLAIMED_FOR = timedelta(seconds=30)  # after which the process that was acting is taken for dead
POLL_SECONDS = 0.05


class Answer(msgspec.Struct):
    asked_with: str  # the request's token
    status: int = 0
    headers: list[tuple[bytes, bytes]] = []
    body: bytes = b""

    async def record(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], list(message["headers"])
        else:
            self.body += message.get("body", b"")

    def response(self) -> Response:
        response = Response(self.body, self.status)
        response.raw_headers = list(self.headers)
        return response


class Receipt:
    """A page has one receipt, for its last form, so that blocking again after unblocking is a new act."""

    def __init__(self, request: Request, body: bytes, sender: str, page: str, *, has_key: bool) -> None:
        self._request, self._has_key = request, has_key
        self._database, self._token = database_of(request), token_of(request) or ""
        # A multipart form has a new boundary each time that it is sent.
        boundary = request.headers.get("content-type", "").partition("boundary=")[2].strip('"')
        fields = body.decode("latin-1").replace(boundary, "")
        self._seal = Seal(sender, page, request.method, request.url.path, request.url.query, fields)
        self._name = Seal(sender, page).name, self._seal.name

    async def earlier_answer(self) -> Answer | None:
        """Waits for one that is being made. None means that this request is the one to be acted on."""
        while True:
            async with self._database.write_once() as connection:
                if await receipts.claim(connection, *self._name, now() + CLAIMED_FOR):
                    return None
            if sealed := await self._sealed_answer():
                answer = msgspec.msgpack.decode(self._seal.open(sealed), type=Answer)
                if await self._still_fits(answer):
                    return answer
                await self._release(sealed)

    async def settle(self, answer: Answer | None) -> None:
        """A refusal is not kept: it changed nothing, and its cause may pass."""
        if answer and (lifetime := self._lifetime(answer)):
            sealed = self._seal.close(msgspec.msgpack.encode(answer))
            async with self._database.write_once() as connection:
                await receipts.keep(connection, *self._name, sealed, now() + lifetime)
        else:
            await self._release(None)

    def _lifetime(self, answer: Answer) -> timedelta | None:
        if answer.status >= 400:
            return None
        if answer.status == 200 and not self._request.url.path.startswith("/api/"):
            return KEPT_BRIEFLY if self._has_key else None  # reloading such a page asks for a new one
        return KEPT_FOR if self._has_key else KEPT_BRIEFLY

    async def _sealed_answer(self) -> bytes | None:
        while True:
            async with self._database.read() as connection:
                row = await receipts.find(connection, *self._name)
            if row is None or row.answer:
                return row.answer if row else None
            await asyncio.sleep(POLL_SECONDS)

    async def _still_fits(self, answer: Answer) -> bool:
        """Not once somebody else has the browser, or the sign-in that it gave has ended."""
        given = token_set_by(answer.headers)
        if self._token not in (answer.asked_with, given):
            return False
        return not given or await identify(self._database, given) is not None

    async def _release(self, sealed: bytes | None) -> None:
        async with self._database.write_once() as connection:
            await receipts.release(connection, *self._name, sealed)


def receipt_for(request: Request, body: bytes) -> Receipt | None:
    """None for a sender who has no secret, since a stranger could then be given their answer."""
    browser = browser_of(request)
    if not (sender := browser.secret if browser else token_of(request)):
        return None
    if key := request.headers.get("idempotency-key"):
        return Receipt(request, body, sender, key, has_key=True)
    path = request.url.path
    if path.startswith(("/api/", "/parts/")) or path in CHANGE_NOTHING or "authorization" in request.headers:
        return None
    match parse_qs(body.decode("latin-1"), keep_blank_values=True).get(KEY_FIELD):
        case None:
            return Receipt(request, body, sender, browser.page if browser else "", has_key=False)
        case [key, *_] if key:
            return Receipt(request, body, sender, key, has_key=True)
    return None  # a script that only wants a form drawn again sends an empty key


class Receipts:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope.get("method", "GET") != "GET":
            request = Request(scope, receive)
            body = await request.body()
            receive = replaying(body, receive)
            if receipt := receipt_for(request, body):
                app = await self._answer(request, receive, receipt)
        await app(scope, receive, send)

    async def _answer(self, request: Request, receive: Receive, receipt: Receipt) -> ASGIApp:
        """The answer is stored before it is sent."""
        try:
            await throttle(request, Rate.FORMS)
            if earlier := await receipt.earlier_answer():
                return earlier.response()
        except TooMany as refused:
            return refusal(request, refused)
        except Unavailable:
            return self.app  # which says so in its own way, and keeps what was typed
        answer, is_whole = Answer(token_of(request) or ""), False
        try:
            await self.app(request.scope, receive, answer.record)
            is_whole = True
        finally:
            with suppress(Unavailable):
                await receipt.settle(answer if is_whole else None)
        return answer.response()
