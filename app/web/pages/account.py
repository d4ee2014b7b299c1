"""A person's own page. Nobody needs it in order to play."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from app.accounts import signing_in, upkeep
from app.accounts.download import everything_about
from app.clubs.download import events_of
from app.core.messages import Msg, Refused
from app.rooms.rate_limits import Rate
from app.texts import catalogue
from app.web.http.context import Registry, TheDatabase, Visitor, token_of
from app.web.http.limits import throttle
from app.web.views.account_forms import (
    AccountForm,
    Owner,
    Typed,
    account_page,
    back,
    counting_a_guess,
    let_in,
    onward,
    show_at_tables,
)

router = APIRouter(route_class=AccountForm)


@router.get("/account")
async def account(request: Request, done: str = "") -> Response:
    return await account_page(request, done=done if f"account.done.{done}" in catalogue("en") else None)


@router.post("/account/register")
async def register(
    request: Request, database: TheDatabase, visitor: Visitor, login: Typed = "", password: Typed = ""
) -> Response:
    await throttle(request, Rate.SIGN_INS if visitor else Rate.GUESTS)
    return back(request, "registered", await upkeep.register(database, visitor, login, password))


@router.post("/account/sign-in")
async def sign_in(
    request: Request, database: TheDatabase, login: Typed = "", password: Typed = ""
) -> Response:
    async with counting_a_guess(request, login):
        return let_in(request, await signing_in.with_password(database, login, password, token_of(request)))


@router.post("/account/rename")
async def rename(request: Request, registry: Registry, owner: Owner, name: Typed = "") -> Response:
    await throttle(request, Rate.CHAT, owner.id)  # it reaches everybody at their tables, as a message does
    await upkeep.change_looks(registry.services.database, owner, name=name)
    show_at_tables(registry, owner)
    return back(request, "renamed")


@router.post("/account/face")
async def choose_face(request: Request, registry: Registry, owner: Owner, face: Typed = "") -> Response:
    await throttle(request, Rate.CHAT, owner.id)
    await upkeep.change_looks(registry.services.database, owner, face=face)
    show_at_tables(registry, owner)
    return back(request, "face")


@router.post("/account/change")
async def change_password(
    request: Request, registry: Registry, owner: Owner, old: Typed = "", password: Typed = ""
) -> Response:
    async with counting_a_guess(request, owner.login or owner.id):
        await upkeep.check_password(registry.services.database, owner, old)
    token = await upkeep.change_password(registry.services.database, owner, password, token_of(request) or "")
    registry.signed_out(owner.id)
    return back(request, "password", token)


@router.post("/account/sign-out")
async def sign_out(request: Request, database: TheDatabase) -> Response:
    await upkeep.sign_out(database, token_of(request) or "")
    return back(request, "signed-out", "")


@router.post("/account/sign-out-everywhere")
async def sign_out_everywhere(request: Request, registry: Registry, owner: Owner) -> Response:
    token = await upkeep.sign_out_everywhere(registry.services.database, owner, token_of(request) or "")
    registry.signed_out(owner.id)
    return back(request, "others-out" if token else "all-out", token or "")


@router.get("/account/data")
async def download(request: Request, database: TheDatabase, owner: Owner) -> Response:
    await throttle(request, Rate.DOWNLOADS, owner.id)
    saved_as = {"Content-Disposition": 'attachment; filename="kozyr-my-data.json"'}
    return StreamingResponse(
        everything_about(database, owner, events=await events_of(database, owner)),
        headers=saved_as,
        media_type="application/json",
    )


@router.post("/account/delete")
async def delete(
    request: Request, registry: Registry, owner: Owner, password: Typed = "", sure: Typed = ""
) -> Response:
    if not sure:
        raise Refused(Msg("account.not-sure"))
    if owner.login:
        async with counting_a_guess(request, owner.login):
            await upkeep.check_password(registry.services.database, owner, password)
    await upkeep.delete(registry.services.database, owner)
    registry.signed_out(owner.id)
    show_at_tables(registry, owner)
    return back(request, "deleted", "")


@router.get("/account/{form}")
async def a_forms_address(request: Request, form: str) -> Response:
    """A refused form leaves the browser here, and the language switch comes back with a GET."""
    return RedirectResponse(f"/account{onward(request)}", 303)
