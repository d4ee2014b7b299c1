"""Who belongs to a club, and what an organiser may do about that."""

from functools import partial
from typing import get_args

from fastapi import APIRouter, Request, Response

from app.clubs import membership
from app.clubs.membership import Membership
from app.store import users
from app.store.clubs import members
from app.store.clubs.members import Role
from app.web.http.club_access import TheClub
from app.web.http.context import database_of
from app.web.http.rendering import render_long
from app.web.views.clubs.frame import club_frame
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button

router = APIRouter()


@router.get("/c/{code}/members")
async def members_page(request: Request, own: TheClub) -> Response:
    return await _page(request, own, NO_REFUSAL)


@router.post("/c/{code}/members")
async def set_a_role(request: Request, own: TheClub, fields: Fields) -> Response:
    async def change() -> str:
        user, role = (
            fields.get("user", ""),
            next((each for each in get_args(Role) if each == fields.get("role")), None),
        )
        if role is None:
            raise unknown_button()
        await membership.set_role(database_of(request), own.club.id, own.user or "", user, role)
        has_gone = user == own.user and role not in members.BELONGING
        return "/clubs" if has_gone else f"/c/{own.club.code}/members"

    return await attempt(change(), fields, partial(_page, request, own))


async def _page(request: Request, own: Membership, refusal: Refusal) -> Response:
    own.must_belong()
    async with database_of(request).read() as connection:
        people, names = (
            await members.everybody(connection, own.club.id),
            await members.names(connection, own.club.id),
        )
        faces = await users.faces(connection, list(names))
    by_role = {role: [row.user_id for row in people if row.role == role] for role in get_args(Role)}
    values = club_frame(request, own, refusal) | {"by_role": by_role, "names": names, "faces": faces}
    return await render_long(request, "clubs/members.html", values, status=refusal.status)
