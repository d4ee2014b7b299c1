"""Signing in a second device with no password."""

import segno
from fastapi import APIRouter, Request, Response

from app.accounts import signing_in
from app.core.errors import NotFound
from app.core.messages import Msg
from app.rooms.rate_limits import Rate
from app.web.http.context import TheDatabase, Visitor, invitation_address, token_of
from app.web.http.limits import throttle
from app.web.http.rendering import render
from app.web.views.account_forms import AccountForm, Owner, let_in

router = APIRouter(route_class=AccountForm)


@router.post("/account/link")
async def make_link(request: Request, database: TheDatabase, owner: Owner) -> Response:
    await throttle(request, Rate.SIGN_INS)
    secret = await signing_in.new_link(database, owner.id)
    link = f"{invitation_address(request).url}/account/link/{secret}"
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
    return render(
        request, "account/link.html", {"link": link, "code": code, "minutes": signing_in.LINK_MINUTES}
    )


@router.get("/account/link/{secret}")
async def open_link(request: Request, secret: str, database: TheDatabase, visitor: Visitor) -> Response:
    """Only ask: messengers fetch links to preview them, and opening one must not merge a guest."""
    owner = await signing_in.owner_of_link(database, secret)
    if owner is None:
        raise NotFound(Msg("account.link-spent"))
    return render(request, "account/enter.html", {"owner": owner, "person": visitor})


@router.post("/account/link/{secret}")
async def use_link(request: Request, secret: str, database: TheDatabase) -> Response:
    await throttle(request, Rate.SIGN_INS)
    entry = await signing_in.with_link(database, secret, token_of(request))
    if entry is None:
        raise NotFound(Msg("account.link-spent"))
    return let_in(request, entry)
