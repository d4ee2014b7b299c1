"""Everybody on the site, and what an operator can do about one of them."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.core.errors import NotFound
from app.core.faces import face_of
from app.core.messages import Msg
from app.moderation.acts import Operator
from app.store import users
from app.store.moderation import census, invitations, operators, reports
from app.web.pages.admin.frame import PAGE, Start, TheOperator, paged, render_admin
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button

router = APIRouter(prefix="/admin/people")

LOOKS = {"face_of": face_of, "standing": census.standing}


@router.get("")
async def people(request: Request, operator: TheOperator, q: str = "", start: Start = 0) -> Response:
    async with operator.database.read() as connection:
        found = await census.people(connection, q[:100], PAGE + 1, start)
        played = await census.play_of(connection, [user.id for user in found])
    return await render_admin(request, "people", paged(found, start) | {"q": q, "played": played} | LOOKS)


@router.get("/{id}")
async def person(request: Request, id: str, operator: TheOperator) -> Response:
    return await _page(request, operator, id, NO_REFUSAL)


@router.post("/{id}")
async def act(request: Request, id: str, operator: TheOperator, fields: Fields) -> Response:
    async def change() -> str | Response:
        match do := fields.get("do") if id.isalnum() else None:
            case "ban" | "lift":
                await operator.set_banned(id, banned=do == "ban")
            case "appoint" | "dismiss":
                await operator.set_operator(id, appointed=do == "appoint")
            case "rename":
                await operator.rename(id, fields.get("name", ""))
            case "remove-chat":
                await operator.remove_chat(id)
            case "reset-password":  # answered in place, since a password must not be in an address
                return await _page(request, operator, id, NO_REFUSAL, await operator.reset_password(id))
            case _:
                raise unknown_button()
        return "/" if do == "dismiss" and id == operator.id else f"/admin/people/{id}?done={do}"

    return await attempt(change(), fields, partial(_page, request, operator, id))


async def _page(
    request: Request, operator: Operator, id: str, refusal: Refusal, password: str | None = None
) -> Response:
    async with operator.database.read() as connection:
        user = await users.find(connection, id) if id.isalnum() else None
        if user is None or user.merged_into or not user.name:
            raise NotFound(Msg("profile.not-found"))
        acts = await operators.acts(connection, PAGE, about=id)
        values = {
            "user": user,
            "is_own": id == operator.id,
            "play": (await census.play_of(connection, [id])).get(id),
            "reported": await reports.count_open(connection, id),
            "invitation": user.invited_by and await invitations.note(connection, user.invited_by),
            "acts": acts,
            "names": await census.true_names(connection, {id, *(act.operator_id for act in acts)}),
            "password": password,
        }
    return await render_admin(request, "person", values | LOOKS, refusal)
