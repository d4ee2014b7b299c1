"""The form that starts a score pad: from nothing, in a `room` or a `club`, or after a `match`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.games import all_games
from app.games.pads import OTHER, listing_for_pad
from app.pads import opening
from app.pads.venues import Venue
from app.protocol.state import SavedRules
from app.rooms.rate_limits import Rate
from app.store import last_rules
from app.store.clubs import clubs
from app.store.database import Unavailable
from app.store.matches import history, pads
from app.texts import Reader
from app.texts.house_rules import summarise
from app.web.http.context import TheDatabase, Visitor, database_of, language_of
from app.web.http.ensure_user import ensure_user
from app.web.http.errors import STATUSES
from app.web.http.limits import throttle
from app.web.http.match_access import visible_match
from app.web.http.pad_access import venue_by_code
from app.web.http.rendering import render
from app.web.views.forms import Fields
from app.web.views.game_list import Filters, sections
from app.web.views.pad_form import PadForm
from app.web.views.sheets import seat_names

router = APIRouter(prefix="/pads/new")


class Place(NamedTuple):
    """The codes in the form's address, and what they stand for."""

    room: str
    club: str
    venue: Venue


@router.get("")
async def pad_form(
    request: Request,
    visitor: Visitor,
    database: TheDatabase,
    game: str = "",
    room: str = "",
    club: str = "",
    match: str = "",
) -> Response:
    """Any field can be filled in from the address."""
    if match:
        return await _form_after(request, visitor, match)
    place = await _place(request, visitor, room, club)
    async with database.read() as connection:
        last = await pads.last_kept(connection, visitor.id, game or None) if visitor else None
        form = _form(request, game or (last.game if last else next(iter(all_games()))), request.query_params)
        if last and (last.room_id, last.club_id) == (place.venue.room, place.venue.club):
            await _follow(connection, form, last, language_of(request))
        elif visitor:
            await _fill_in(connection, form, place.venue, visitor)
    return _page(request, form, place, _objection(form, place))


@router.post("")
async def send_pad_form(
    request: Request, visitor: Visitor, fields: Fields, game: str, room: str = "", club: str = ""
) -> Response:
    """The page's script sends `do=check` at each change, to have the form drawn again."""
    form, place = _form(request, game, fields), await _place(request, visitor, room, club)
    if form["do"] == "check":
        return _page(request, form, place, _objection(form, place))
    try:
        form.asked(place.venue)  # before a guest is made
        user = await ensure_user(request, form["player.0"])
        await throttle(request, Rate.PADS, user.person.id)
        if visitor is None:
            place = await _place(request, user.person, room, club)
            form.fields["player.0"] = user.person.name
        code = await opening.start(database_of(request), user.person.id, place.venue, form.asked(place.venue))
    except Refused as refused:
        return _page(request, form, place, refused.reason, STATUSES.get(type(refused), 422))
    except Unavailable:
        return _page(request, form, place, Msg("room.unsure"), 503)
    return user.redirect(f"/p/{code}")


async def _form_after(request: Request, visitor: Person | None, id: str) -> Response:
    """A match that nobody has won is carried on from its totals, and any other is played again."""
    async with database_of(request).read() as connection:
        match, rights = await visible_match(connection, id, visitor)
        form = _form(request, match.game, {})
        await _follow(connection, form, match, language_of(request))
    if match.status != "over":
        form.suggest("total", match.totals)
    room = None if match.event_id or match.withheld_until else rights.code
    place = await _place(request, visitor, room or "", rights.club or "")
    return _page(request, form, place, _objection(form, place))


def _form(request: Request, game: str, given: Mapping[str, str]) -> PadForm:
    listing = listing_for_pad(game)
    request.state.game = listing.id
    return PadForm(listing, given, Reader(language_of(request)))


async def _place(request: Request, visitor: Person | None, room: str, club: str) -> Place:
    if visitor:
        return Place(room, club, await venue_by_code(request, visitor.id, room, club))
    if room or club:
        raise Forbidden(Msg("pad.room-members-only" if room else "club.members-only"))
    return Place("", "", Venue(None, None, {}))


async def _follow(connection: AsyncConnection, form: PadForm, match: Row[Any], language: str) -> None:
    """The same people by the same rules."""
    seats = (await history.holders(connection, [match.id]))[match.id]
    last_people = [[one for one in holders if not one["bot"]][-1:] or holders for holders in seats]
    form.fill_in(SavedRules(match.players, match.options))
    form.suggest("player", seat_names(language, match, last_people))
    if match.game == OTHER.id:
        wins = "lowest" if match.opening["layout"]["lowest_wins"] else "highest"
        form.fields = {"title": match.opening["title"] or "", "wins": wins} | form.fields


async def _fill_in(connection: AsyncConnection, form: PadForm, venue: Venue, visitor: Person) -> None:
    form.suggest("player", list(venue.people.values()) if venue.room else [venue.people[visitor.id]])
    game = form.listing.id
    of_club = (await clubs.house_rules(connection, venue.club)).get(game) if venue.club else None
    if earlier := of_club or await last_rules.find(connection, visitor.id, game):
        form.fill_in(SavedRules(earlier.players, earlier.options))


def _objection(form: PadForm, place: Place) -> Msg | None:
    try:
        form.asked(place.venue)
    except Refused as refused:
        return refused.reason
    return None


def _page(request: Request, form: PadForm, place: Place, refusal: Msg | None, status: int = 200) -> Response:
    game, language = form.listing.id, language_of(request)
    values = {
        "form": form,
        "place": place,
        "refusal": refusal,
        "members": [place.venue.people[one.user] for one in form.seated(place.venue) if one.user],
        "own_pads": [id for id, listing in all_games().items() if listing.pad],
        "sections": sections(language, Filters()),
        "summary": summarise(language, game, form.players, form.options.listed()),
    }
    return render(request, "pads/new.html", values, game=game, status=status)
