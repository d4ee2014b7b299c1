"""Coming in by an invitation's link, or by any code typed on a closed site's front page."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.people import create_guest
from app.core.codes import tidy_code
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.rooms.rate_limits import Rate
from app.web.http.context import TheDatabase, Visitor, policy_of, set_token_cookie
from app.web.http.gate import closed_page, invitation_kind
from app.web.http.limits import throttle
from app.web.http.rendering import render
from app.web.views.account_forms import Typed

router = APIRouter()

PAGES = {"room": "r", "club": "c", "invitation": "i"}


@router.get("/i")
async def typed_code(request: Request, code: str = "") -> Response:
    """Takes a code or a whole link."""
    last = code.partition("?")[0].strip("/ ").rpartition("/")[2]
    if kind := last and await invitation_kind(request, last):
        return RedirectResponse(f"/{PAGES[kind]}/{tidy_code(last)}", 303)
    return _no_such_code(request, code)


@router.get("/i/{code}")
async def invitation_page(request: Request, code: str, visitor: Visitor) -> Response:
    if visitor:
        return RedirectResponse("/", 303)
    if await invitation_kind(request, code) != "invitation":
        return _no_such_code(request)
    return render(request, "account/invited.html", {"error": None, "name": ""})


@router.post("/i/{code}")
async def accept(
    request: Request, code: str, visitor: Visitor, database: TheDatabase, name: Typed = ""
) -> Response:
    response = RedirectResponse("/", 303)
    if visitor:
        return response
    if await invitation_kind(request, code) != "invitation":
        return _no_such_code(request)
    await throttle(request, Rate.GUESTS)
    try:
        _, token = await create_guest(database, name, invited_by=tidy_code(code))
    except Refused as refused:
        return render(request, "account/invited.html", {"error": refused.reason, "name": name}, status=422)
    set_token_cookie(request, response, token)
    return response


def _no_such_code(request: Request, typed: str = "") -> Response:
    reason = Msg("closed.no-such-code")
    if not policy_of(request).last_read.is_closed:
        raise NotFound(reason)
    return closed_page(request, form="invitation", error=reason, typed={"invitation": typed})
