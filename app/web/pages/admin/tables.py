"""The tables that are live. A private room's link is its key, so an operator is not given it."""

from collections import defaultdict

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.store.moderation import census
from app.web.pages.admin.frame import PAGE, RowId, Start, TheOperator, paged, render_admin

router = APIRouter(prefix="/admin/tables")


@router.get("")
async def tables(request: Request, operator: TheOperator, start: Start = 0) -> Response:
    seated: dict[int, list[str]] = defaultdict(list)
    async with operator.database.read() as connection:
        rooms = await census.tables(connection, PAGE + 1, start)
        for member in await census.seated_at(connection, [room.id for room in rooms]):
            seated[member.room_id].append(member.user_id)
        names = await census.true_names(connection, {user for users in seated.values() for user in users})
    return await render_admin(request, "tables", paged(rooms, start) | {"seated": seated, "names": names})


@router.post("/{id}/close")
async def close(id: RowId, operator: TheOperator) -> Response:
    await operator.close_room(id)
    return RedirectResponse("/admin/tables?done=close-room", 303)
