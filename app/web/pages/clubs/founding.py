"""A person's clubs, and the form that founds one."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.clubs import membership
from app.rooms.rate_limits import Rate
from app.store.clubs import members
from app.texts.typed import clean_title
from app.web.http.context import database_of, visitor_of
from app.web.http.ensure_user import ensure_user
from app.web.http.limits import throttle
from app.web.http.rendering import render
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt

router = APIRouter()


@router.get("/clubs")
async def my_clubs(request: Request) -> Response:
    return await _page(request, NO_REFUSAL)


@router.post("/clubs")
async def found_a_club(request: Request, fields: Fields) -> Response:
    async def found() -> Response:
        name = clean_title(fields.get("club", ""))
        user = await ensure_user(request, fields.get("name", ""))
        await throttle(request, Rate.CLUBS, user.person.id)
        return user.redirect(f"/c/{await membership.found(database_of(request), user.person.id, name)}")

    return await attempt(found(), fields, partial(_page, request))


async def _page(request: Request, refusal: Refusal) -> Response:
    visitor = await visitor_of(request)
    async with database_of(request).read() as connection:
        clubs = await members.clubs_of(connection, visitor.id) if visitor else []
    values = {"visitor": visitor, "clubs": clubs, "refusal": refusal}
    return render(request, "clubs/list.html", values, status=refusal.status)
