"""The link that makes its opener an operator."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.people import Person
from app.moderation import operator_links
from app.web.http.context import TheDatabase, Visitor, set_token_cookie
from app.web.http.rendering import render
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt

router = APIRouter(prefix="/admin")


@router.get("/claim/{secret}")
async def offer(request: Request, secret: str, visitor: Visitor, database: TheDatabase) -> Response:
    """Only ask, since a messenger fetches a link to preview it."""
    if visitor and visitor.is_operator:
        return RedirectResponse("/admin", 303)
    await operator_links.must_be_unused(database, secret)
    return _page(request, visitor, NO_REFUSAL)


@router.post("/claim/{secret}")
async def claim(
    request: Request, secret: str, visitor: Visitor, database: TheDatabase, fields: Fields
) -> Response:
    async def use() -> Response:
        response = RedirectResponse("/admin", 303)
        if token := await operator_links.use(database, secret, visitor, fields.get("name", "")):
            set_token_cookie(request, response, token)
        return response

    async def again(refusal: Refusal) -> Response:
        await operator_links.must_be_unused(database, secret)
        return _page(request, visitor, refusal)

    return await attempt(use(), fields, again)


def _page(request: Request, visitor: Person | None, refusal: Refusal) -> Response:
    values = {"person": visitor, "refusal": refusal}
    return render(request, "admin/claim.html", values, status=refusal.status)
