"""What players have reported."""

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Row

from app.store.moderation import census, reports
from app.web.pages.admin.frame import RowId, Start, TheOperator, paged, render_admin

router = APIRouter(prefix="/admin/reports")

PAGE = 10  # each has up to fifty lines of chat


@router.get("")
async def listed(request: Request, operator: TheOperator, start: Start = 0) -> Response:
    chat: dict[int, list[Row[Any]]] = defaultdict(list)
    async with operator.database.read() as connection:
        found = await reports.listed(connection, PAGE + 1, start)
        lines = await reports.lines(connection, [report.id for report in found])
        named = {row.user_id for row in (*found, *lines)} | {report.about_id for report in found}
        names = await census.true_names(connection, named)
    for line in lines:
        chat[line.report_id].append(line)
    return await render_admin(request, "reports", paged(found, start, PAGE) | {"chat": chat, "names": names})


@router.post("/{id}/close")
async def close(id: RowId, operator: TheOperator) -> Response:
    await operator.close_report(id)
    return RedirectResponse("/admin/reports", 303)
