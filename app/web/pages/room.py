"""A room's page, which is also its invitation. Opening it takes no seat: all play goes over the socket."""

from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app import DATA
from app.core.errors import Closed
from app.core.messages import Msg
from app.games import find_game
from app.texts import LANGUAGES
from app.web.http.context import Language, invitation_address, visitor_of
from app.web.http.limits import room_by_code
from app.web.http.rendering import render
from app.web.views.qr_codes import qr_code

router = APIRouter()


@router.get("/r/{code}")
async def room_page(request: Request, code: str, language: Language) -> Response:
    room = await room_by_code(request, code)
    if code != room.code:  # as somebody heard it and typed it
        return RedirectResponse(f"/r/{room.code}", 303)
    if room.closed_at:
        raise Closed(Msg("room.closed"))
    if room.daily:
        # Nobody may watch it, and once it is over its results say more than its table.
        visitor = await visitor_of(request)
        if room.status == "over" or not visitor or visitor.id != room.owner_id:
            return RedirectResponse(f"/daily/{room.daily}#{room.game}", 303)
    surface = find_game(room.game).rules.surface
    boot = {
        "code": room.code,
        "game": room.game,
        "surface": surface,
        "texts": f"/texts/{language}.json?game={room.game}",
        "languages": LANGUAGES,
    }
    context = {"room": room, "boot": boot, "modules": _modules(surface)}
    return render(request, "room.html", context, game=room.game)


@router.get("/r/{code}/qr.svg")
async def invitation_code(request: Request, code: str) -> Response:
    room = await room_by_code(request, code)
    return qr_code(f"{invitation_address(request).url}/r/{room.code}")


@cache
def _modules(surface: str) -> list[str]:
    """The scripts for the page to preload, so that they load in parallel and not one import after another."""
    scripts = DATA / "static/js"
    folders = ["net", "ui", "room", f"surfaces/{surface}"]
    files = [file for folder in folders for file in (scripts / folder).rglob("*.js")]
    return sorted(file.relative_to(scripts).as_posix() for file in files)
