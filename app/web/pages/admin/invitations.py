"""Links that let people into a closed site."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.core.codes import tidy_code
from app.moderation.acts import Operator
from app.store.moderation import invitations
from app.web.pages.admin.frame import PAGE, Start, TheOperator, paged, render_admin
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt

router = APIRouter(prefix="/admin/invitations")


@router.get("")
async def listed(request: Request, operator: TheOperator, start: Start = 0) -> Response:
    return await _page(request, operator, start, NO_REFUSAL)


@router.post("")
async def make_or_revoke(request: Request, operator: TheOperator, fields: Fields) -> Response:
    async def change() -> str:
        if "revoke" in fields:
            await operator.revoke(tidy_code(fields["revoke"]) or "")
        else:
            await operator.invite(fields.get("note", ""))
        return "/admin/invitations"

    return await attempt(change(), fields, partial(_page, request, operator, 0))


async def _page(request: Request, operator: Operator, start: int, refusal: Refusal) -> Response:
    async with operator.database.read() as connection:
        standing = await invitations.standing(connection, PAGE + 1, start)
    return await render_admin(request, "invitations", paged(standing, start), refusal)
