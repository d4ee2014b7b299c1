"""The form that opens a room or, with `?room=`, changes an existing one's game and rules."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.protocol.commands import Configure
from app.protocol.state import RoomState
from app.texts.house_rules import summarise
from app.texts.search import Found
from app.web.http.context import language_of, registry_of, visitor_of
from app.web.http.ensure_user import ensure_user
from app.web.http.errors import STATUSES
from app.web.http.limits import room_by_code
from app.web.http.rendering import render
from app.web.pages.games import game_of
from app.web.views.game_list import Tile
from app.web.views.room_form import RoomForm

router = APIRouter()


class Hosted(NamedTuple):
    id: int
    state: RoomState
    names: dict[int, str]  # by seat


@router.get("/games/{id}/new")
async def room_form(id: str, request: Request, room: str = "") -> Response:
    """Any field can be filled in from the address, as in `?preset=…&players=3`."""
    listing, hosted = game_of(request, id), await _hosted(request, room)
    form = RoomForm(listing, request.query_params, hosted and hosted.state)
    return await _page(request, form, hosted, _objection(form))


@router.post("/games/{id}/new")
async def send_room_form(id: str, request: Request, room: str = "") -> Response:
    """`do` is the button that was pressed. With `check`, the form is only drawn again."""
    listing, hosted = game_of(request, id), await _hosted(request, room)
    async with request.form() as sent:
        given = {name: text for name, text in sent.items() if isinstance(text, str)}
    form = RoomForm(listing, given, hosted and hosted.state)
    if form["do"] == "check":
        return await _page(request, form, hosted, _objection(form))
    try:
        return await (_change(request, form, hosted) if hosted else _open(request, form))
    except Refused as refused:
        return await _page(request, form, hosted, refused.reason, STATUSES.get(type(refused), 422))


async def _open(request: Request, form: RoomForm) -> Response:
    rules = form.judge()
    user = await ensure_user(request, form["name"])
    bots = form.level if form["do"] == "bots" else None
    return user.redirect(f"/r/{await registry_of(request).create(user.person.id, rules, bots=bots)}")


async def _change(request: Request, form: RoomForm, hosted: Hosted) -> Response:
    command = Configure(type="configure", **dict(form.judge()))
    visitor = await visitor_of(request)
    assert visitor
    await registry_of(request).submit(hosted.id, visitor, command)
    return RedirectResponse(f"/r/{hosted.state.code}", 303)


async def _hosted(request: Request, code: str) -> Hosted | None:
    """The room that is to be changed, if the visitor is its host."""
    if not code:
        return None
    row, visitor = await room_by_code(request, code), await visitor_of(request)
    if visitor is None:
        raise Forbidden(Msg("room.host-only"))
    state, names = await registry_of(request).open_form(row.id, visitor)
    seated = {number: names[seat.user] for number, seat in enumerate(state.seats) if seat.user in names}
    return Hosted(row.id, state, seated)


def _objection(form: RoomForm) -> Msg | None:
    try:
        form.judge()
    except Refused as refused:
        return refused.reason
    return None


async def _page(
    request: Request, form: RoomForm, hosted: Hosted | None, refusal: Msg | None, status: int = 200
) -> Response:
    game, language = form.listing.id, language_of(request)
    values = {
        "tile": Tile.of(Found(game), language),
        "form": form,
        "hosted": hosted,
        "visitor": await visitor_of(request),
        "refusal": refusal,
        "summary": summarise(language, game, form.players, form.options.listed()),
    }
    return render(request, "games/new.html", values, game=game, status=status)
