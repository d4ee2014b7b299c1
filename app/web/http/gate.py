"""A closed site: whatever is not listed here is refused to a stranger."""

import re

from fastapi import Request, Response
from fastapi.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.codes import tidy_code
from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.rooms.rate_limits import Rate
from app.store.database import Unavailable
from app.store.moderation import invitations
from app.web.http.context import Unauthenticated, database_of, policy_of, visitor_of
from app.web.http.errors import answer, refuse
from app.web.http.limits import address_of, limiter_of, throttle
from app.web.http.rendering import link, render

# These say nothing of the site's people or play, and need no database.
FILES = re.compile(
    r"/(static|texts|language)/.*|/healthz(/.*)?"
    r"|/(manifest\.webmanifest|favicon\.ico|robots\.txt|sw\.js|offline)"
)
# These check a password, a secret or a code themselves.
DOORS = re.compile(r"/api/guests|/i(/[^/]+)?|/admin/claim/[^/]+|/account(/sign-in|/code|/link/[^/]+)?")
# The pages of a room and a club ask a newcomer's name, and a room's fetches its rules.
INVITING = re.compile(r"/[rc]/(?P<code>[^/]+)/?|/r/(?P<pictured>[^/]+)/qr\.svg|/games/[^/]+/summary")


async def is_closed(connection: HTTPConnection) -> bool:
    return (await policy_of(connection).read()).is_closed


async def invitation_kind(connection: HTTPConnection, code: str) -> invitations.Kind | None:
    """What the code is that of, if it lets people in. Wrong guesses count with those at a room's code."""
    await limiter_of(connection).check(Rate.CODE_GUESSES, address_of(connection))
    async with database_of(connection).read() as database:
        kind = await invitations.kind_of(database, tidy_code(code) or "")
    if kind is None:
        await throttle(connection, Rate.CODE_GUESSES)
    return kind


async def admit(request: Request, code: str | None) -> str | None:
    """Refuse a newcomer with no good code, if the site is closed. Returns the code, if an invitation's."""
    if not await is_closed(request):
        return None
    if not code:
        raise Forbidden(Msg("closed.api"))
    if not (kind := await invitation_kind(request, code)):
        raise Forbidden(Msg("closed.no-such-code"))
    return tidy_code(code) if kind == "invitation" else None


def closed_page(request: Request, status: int = 403, **values: object) -> Response:
    blank: dict[str, object] = {"form": None, "error": None, "typed": {}, "done": None, "onward": ""}
    return render(request, "account/closed.html", blank | values, status=status)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None
        if scope["type"] == "http" and not FILES.fullmatch(scope["path"]):
            request = Request(scope)
            try:
                refusal = await _refusal(request)
            except Refused as refused:
                refusal = answer(request, refused)
            except Unavailable:
                refusal = refuse(request, 503, Msg("room.unsure"))
        await (refusal or self.app)(scope, receive, send)


async def _refusal(request: Request) -> Response | None:
    path = request.scope["path"]
    if not await is_closed(request) or DOORS.fullmatch(path) or await visitor_of(request):
        return None
    if path.startswith("/api/"):
        raise Unauthenticated(Msg("closed.api"))
    if found := INVITING.fullmatch(path):
        code = found["code"] or found["pictured"] or request.query_params.get("invite", "")
        if await invitation_kind(request, code):
            return None
        return closed_page(request, form="invitation", error=Msg("closed.no-such-code"))
    return closed_page(request, onward=link("", back=path if request.method == "GET" and path != "/" else ""))
