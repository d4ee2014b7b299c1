"""The forms on a match's page that propose a correction to its totals, and answer one."""

from functools import partial

from fastapi import APIRouter, Request, Response

from app.core.messages import Msg
from app.pads import corrections
from app.web.api.corrections import before_correcting
from app.web.http.context import Caller, TheDatabase
from app.web.pages.match import draw_match
from app.web.views.forms import Fields, attempt, unknown_button
from app.web.views.numbers import whole_number
from app.web.views.room_form import MOST_TOTAL

router = APIRouter()


@router.post("/matches/{id}/correction")
async def send_correction(
    request: Request, id: str, caller: Caller, database: TheDatabase, fields: Fields
) -> Response:
    match = await before_correcting(request, id, caller)

    def change_to(seat: int) -> int:
        """People type the right total, which needs no minus sign on a phone's keypad."""
        typed, shown = (
            whole_number(fields.get(f"{name}.{seat}", ""), Msg("sheet.total"), -MOST_TOTAL, MOST_TOTAL)
            for name in ("total", "was")
        )
        return typed - shown

    async def send() -> str:
        number = whole_number(fields.get("number", ""), Msg("correction.title"), 1, 999)
        match fields.get("do"):
            case "propose":
                scores = [change_to(side[0]) for side in match.opening["layout"]["sides"]]
                await corrections.propose(database, id, caller.id, number, fields.get("label", ""), scores)
            case "agree" | "decline" as answer:
                await corrections.answer(database, id, caller.id, number, agrees=answer == "agree")
            case _:
                raise unknown_button()
        return f"/matches/{id}"

    return await attempt(send(), fields, partial(draw_match, request, id, caller))
