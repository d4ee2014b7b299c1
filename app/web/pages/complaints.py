"""Blocking and reporting somebody from their profile, and the list of those whom one has blocked."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.moderation import complaints
from app.rooms.rate_limits import Rate
from app.web.http.context import TheDatabase
from app.web.http.limits import throttle
from app.web.http.rendering import local_path
from app.web.views.account_forms import Owner, Typed

router = APIRouter()


@router.post("/people/{id}/block")
async def block(request: Request, id: str, owner: Owner, database: TheDatabase) -> Response:
    await throttle(request, Rate.CHAT, owner.id)
    await complaints.block(database, owner.id, id)
    return RedirectResponse(f"/people/{id}#complaints", 303)


@router.post("/people/{id}/unblock")
async def unblock(id: str, owner: Owner, database: TheDatabase, back: str = "") -> Response:
    await complaints.unblock(database, owner.id, id)
    return RedirectResponse(local_path(back or f"/people/{id}#complaints"), 303)


@router.post("/people/{id}/report")
async def report(
    request: Request, id: str, owner: Owner, database: TheDatabase, text: Typed = ""
) -> Response:
    await throttle(request, Rate.REPORTS, owner.id)
    await complaints.report(database, owner.id, id, text, None)
    return RedirectResponse(f"/people/{id}?reported=1#complaints", 303)
