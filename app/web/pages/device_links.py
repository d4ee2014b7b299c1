"""Signing in a second device with no password."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts import signing_in
from app.core.errors import NotFound
from app.core.messages import Msg
from app.rooms.rate_limits import Rate
from app.store import rating_clashes
from app.web.http.context import TheDatabase, Visitor, invitation_address, token_of
from app.web.http.limits import address_of, limiter_of, throttle
from app.web.http.rendering import render
from app.web.views.account_forms import AccountForm, Owner, Typed, let_in, onward

router = APIRouter(route_class=AccountForm)


@router.post("/account/link")
async def make_link(request: Request, database: TheDatabase, owner: Owner) -> Response:
    await throttle(request, Rate.SIGN_INS)
    made = await signing_in.new_link(database, owner.id)
    link = f"{invitation_address(request).url}/account/link/{made.secret}"
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
    values = {"link": link, "code": code, "short_code": made.code, "minutes": signing_in.LINK_MINUTES}
    return render(request, "account/link.html", values)


@router.post("/account/code")
async def type_code(request: Request, database: TheDatabase, code: Typed = "") -> Response:
    """A messenger's browser and an installed app keep their own cookies, and cannot be handed a link."""
    await throttle(request, Rate.SIGN_INS)
    secret = "".join(filter(str.isalnum, code.lower()))
    if not await signing_in.owner_of_link(database, secret):
        raise NotFound(Msg("account.code.wrong"))
    return RedirectResponse(f"/account/link/{secret}{onward(request)}", 303)


@router.get("/account/link/{secret}")
async def open_link(request: Request, secret: str, database: TheDatabase, visitor: Visitor) -> Response:
    """Only ask: messengers fetch links to preview them, and opening one must not merge a guest."""
    await limiter_of(request).check(Rate.SIGN_INS, address_of(request))
    owner = await signing_in.owner_of_link(database, secret)
    if owner is None:
        await throttle(request, Rate.SIGN_INS)
        raise NotFound(Msg("account.link-spent"))
    clashes = []
    if visitor and not visitor.login and visitor.id != owner.id:
        async with database.read() as connection:
            clashes = await rating_clashes.between(connection, visitor.id, owner.id)
    values = {"owner": owner, "person": visitor, "clashes": clashes, "onward": onward(request)}
    return render(request, "account/enter.html", values)


@router.post("/account/link/{secret}")
async def use_link(request: Request, secret: str, database: TheDatabase) -> Response:
    await throttle(request, Rate.SIGN_INS)
    entry = await signing_in.with_link(database, secret, token_of(request))
    if entry is None:
        raise NotFound(Msg("account.link-spent"))
    return let_in(request, entry)
