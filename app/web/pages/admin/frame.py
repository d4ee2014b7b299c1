"""What the operators' pages share: who may open them, paging, and drawing."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request, Response

from app.core.errors import Forbidden
from app.core.messages import Msg
from app.moderation.acts import Operator
from app.store.moderation import reports
from app.web.http.context import TheDatabase, Visitor, database_of
from app.web.http.local_time import time_element
from app.web.http.rendering import render_long
from app.web.views.forms import NO_REFUSAL, Refusal

PAGE = 50  # rows


async def _operator(visitor: Visitor, database: TheDatabase) -> Operator:
    if not (visitor and visitor.is_operator):
        raise Forbidden(Msg("admin.operators-only"))
    return Operator(database, visitor.id)


TheOperator = Annotated[Operator, Depends(_operator)]
Start = Annotated[int, Query(ge=0, le=10**9)]  # the rows to skip
RowId = Annotated[int, Path(ge=1, lt=2**63)]


def paged(rows: Sequence[object], start: int, size: int = PAGE) -> dict[str, Any]:
    """Ask for one row more than a page holds, to learn whether there is another."""
    return {"rows": rows[:size], "next": start + size if len(rows) > size else None}


async def render_admin(
    request: Request, page: str, values: dict[str, Any], refusal: Refusal = NO_REFUSAL
) -> Response:
    async with database_of(request).read() as connection:
        open_reports = await reports.count_open(connection)
    common = {"open_reports": open_reports, "refusal": refusal, "when": partial(time_element, request)}
    return await render_long(request, f"admin/{page}.html", common | values, status=refusal.status)
