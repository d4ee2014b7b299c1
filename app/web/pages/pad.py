"""A score pad's page, for its keeper and for those who watch. Its script does the rest through the API."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.games import all_games
from app.texts.house_rules import match_title
from app.web.http.context import Language, TheDatabase, Visitor, invitation_address
from app.web.http.pad_access import ThePad
from app.web.http.rendering import render
from app.web.views.pad_state import pad_state
from app.web.views.qr_codes import qr_code

router = APIRouter(prefix="/p/{code}")


@router.get("")
async def pad_page(
    request: Request, code: str, pad: ThePad, visitor: Visitor, database: TheDatabase, language: Language
) -> Response:
    if code != pad.code:  # as somebody heard it and typed it
        return RedirectResponse(f"/p/{pad.code}", 303)
    state = await pad_state(database, pad, visitor.id if visitor else None, language)
    is_online_too = pad.game in all_games()
    boot = {
        "pad": state.model_dump(),
        "texts": f"/texts/{language}.json" + (f"?game={pad.game}" if is_online_too else ""),
        "isOnlineToo": is_online_too,
    }
    values = {"pad": state, "title": match_title(language, pad.game, pad.options, pad.opening), "boot": boot}
    return render(request, "pads/pad.html", values, game=pad.game)


@router.get("/qr.svg")
async def watching_code(request: Request, pad: ThePad) -> Response:
    return qr_code(f"{invitation_address(request).url}/p/{pad.code}")
