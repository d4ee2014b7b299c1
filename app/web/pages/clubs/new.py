"""The form that chooses a game's rules within a club: for a table, for an event, or to be the club's own."""

import secrets
from functools import partial
from typing import Literal, TypeAlias

from fastapi import APIRouter, Request, Response

from app.clubs import membership
from app.clubs.director import Director
from app.clubs.membership import Membership
from app.clubs.planning import EventRules, NewEvent
from app.core.messages import Refused
from app.store.clubs import clubs
from app.texts import Reader
from app.texts.house_rules import summarise
from app.texts.search import Found
from app.web.http.club_access import TheClub
from app.web.http.context import TheDirector, database_of, language_of, registry_of
from app.web.http.local_time import zone_of
from app.web.http.rendering import render
from app.web.pages.clubs.club import club_or_door
from app.web.pages.games import game_of
from app.web.views.clubs.event_form import EventForm
from app.web.views.clubs.frame import club_frame
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt
from app.web.views.game_list import Tile
from app.web.views.room_form import RoomForm

router = APIRouter()

Purpose: TypeAlias = Literal["table", "event", "rules"]


@router.get("/c/{code}/new/{purpose}")
async def form_page(request: Request, own: TheClub, purpose: Purpose, game: str) -> Response:
    form = _form(request, own, purpose, game, {"key": secrets.token_hex(8)})
    async with database_of(request).read() as connection:
        if saved := (await clubs.house_rules(connection, own.club.id)).get(form.listing.id):
            form.fill_in(saved)
    return await _page(request, own, purpose, form, NO_REFUSAL)


@router.post("/c/{code}/new/{purpose}")
async def send_form(
    request: Request, own: TheClub, purpose: Purpose, game: str, fields: Fields, director: TheDirector
) -> Response:
    """The page's script sends `do=check` at each change, to have the form drawn again."""
    form = _form(request, own, purpose, game, fields)
    page = partial(_page, request, own, purpose, form)
    if form["do"] != "check":
        return await attempt(_carry_out(request, own, purpose, form, director), fields, page)
    try:
        form.check() if isinstance(form, EventForm) else form.validate()
    except Refused as refused:
        return await page(Refusal(refused.reason))
    return await page(NO_REFUSAL)


@router.post("/c/{code}/evening")
async def seat_everybody_here(
    request: Request, own: TheClub, fields: Fields, director: TheDirector
) -> Response:
    """A social evening in one tap, by the club's own rules for the game."""

    async def begin() -> str:
        rules = EventRules(game=game_of(request, fields.get("game", "")).id)
        asked = NewEvent(
            name=Reader(language_of(request))("events.format.social.name"), format="social", rules=rules
        )
        return f"/events/{await director.begin_with_those_here(own, asked, fields.get('key'))}"

    return await attempt(begin(), fields, partial(club_or_door, request, own))


def _form(request: Request, own: Membership, purpose: Purpose, game: str, fields: dict[str, str]) -> RoomForm:
    own.must_belong() if purpose == "table" else own.must_organise()
    listing = game_of(request, game)
    return EventForm(listing, fields, zone_of(request)) if purpose == "event" else RoomForm(listing, fields)


async def _carry_out(
    request: Request, own: Membership, purpose: Purpose, form: RoomForm, director: Director
) -> str:
    if isinstance(form, EventForm):
        return f"/events/{await director.create(own, form.asked(), form['key'])}"
    if purpose == "table":
        return f"/r/{await registry_of(request).create(own.must_belong(), form.validate(), club=own.club.id)}"
    await membership.save_rules(database_of(request), own, form.validate())
    return f"/c/{own.club.code}/settings#rules"


async def _page(
    request: Request, own: Membership, purpose: Purpose, form: RoomForm, refusal: Refusal
) -> Response:
    game, language = form.listing.id, language_of(request)
    values = {
        "purpose": purpose,
        "form": form,
        "tile": Tile.of(Found(game), language),
        "summary": summarise(language, game, form.players, form.options.listed()),
    }
    return render(
        request,
        "clubs/new.html",
        club_frame(request, own, refusal) | values,
        game=game,
        status=refusal.status,
    )
