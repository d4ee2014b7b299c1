"""Lists of matches: a person's own, and a room's."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from sqlalchemy import Row

from app.accounts.people import Person
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.games import all_games
from app.games.pads import OTHER, listing_for_pad
from app.store import names, users
from app.store.matches import access, history
from app.texts.house_rules import match_title, title
from app.web.api.matches import read_cursor, write_cursor
from app.web.http.context import TheDatabase, Visitor, database_of, language_of
from app.web.http.errors import in_words
from app.web.http.limits import room_by_code
from app.web.http.local_time import time_element, zone_name, zone_of
from app.web.http.rendering import render
from app.web.views.sheets import Holder, seat_names, seat_of

router = APIRouter()

FILTERS = ("game", "person", "from", "to")
YEARS = range(1970, 9999)


@router.get("/history")
async def my_history(request: Request, visitor: Visitor) -> Response:
    return await match_list(request, history.of_user(visitor.id if visitor else ""), visitor)


@router.get("/r/{code}/history")
async def room_history(request: Request, code: str, visitor: Visitor, database: TheDatabase) -> Response:
    room = await room_by_code(request, code)
    async with database.read() as connection:
        rights = await access.to_room(connection, room.id, visitor.id if visitor else None)
    if not (room.public or rights.is_member or rights.sees_private):
        raise NotFound(Msg("history.members-only"))
    return await match_list(request, history.of_room(room.id, rights), visitor, room)


async def match_list(
    request: Request,
    listed: history.MatchQuery,
    visitor: Person | None,
    room: Row[Any] | None = None,
    frame: Mapping[str, Any] | None = None,
) -> Response:
    """`frame` is given for a club's list."""
    language, me = language_of(request), visitor.id if visitor else None
    typed = {name: value for name in FILTERS if (value := request.query_params.get(name))}
    filters, error = None, None
    try:
        filters = _filters(request, typed)
    except Refused as refused:
        error = in_words(refused.reason, language)
    async with database_of(request).read() as connection:
        people = await history.recent_players(connection, listed)
        if filters and filters.person:
            person = typed["person"] = await history.known_as(connection, filters.person, room and room.id)
            filters = filters._replace(person=person)
            if person not in people:
                people |= await (
                    names.in_room(connection, room.id, [person])
                    if room
                    else users.names(connection, [person])
                )
        rows, last = await history.page(connection, listed, filters) if filters else ((), None)
        seats = await history.holders(connection, [row.id for row in rows])
    others = [(id, name) for id, name in people.items() if name and (room or frame or id != me)]
    values = {
        "room": room and room.code,
        "error": error,
        "filters": typed,
        "zone": zone_name(request),
        "games": _by_name([(game, title(language, game, None)) for game in (*all_games(), OTHER.id)]),
        "people": _by_name(others),
        "matches": [_entry(request, row, seats[row.id], me) for row in rows],
        "newest": f"?{urlencode(typed)}" if filters and filters.after else None,
        "older": last and f"?{urlencode({**typed, 'after': write_cursor(last)})}",
    }
    return render(
        request, "history/list.html", {"club": None, **(frame or {}), **values}, status=422 if error else 200
    )


def _by_name(choices: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(choices, key=lambda choice: choice[1].casefold())


def _filters(request: Request, typed: Mapping[str, str]) -> history.Filters:
    game, person = typed.get("game"), typed.get("person")
    if person and not person.isalnum():
        raise Refused(Msg("history.bad-person"))
    since, last = (_midnight(request, typed[name]) if name in typed else None for name in ("from", "to"))
    if since and last and since > last:
        raise Refused(Msg("history.dates-reversed"))
    after = read_cursor(request.query_params.get("after"))
    return history.Filters(
        after, game and listing_for_pad(game).id, person, since, last and last + timedelta(days=1)
    )


def _midnight(request: Request, typed: str) -> datetime:
    """When a day begins where the reader is."""
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        day = date.min
    if day.year not in YEARS:
        raise Refused(Msg("history.bad-date", name=typed))
    return datetime.combine(day, time(), zone_of(request))


def _entry(
    request: Request, match: Row[Any], seats: Sequence[Sequence[Holder]], me: str | None
) -> dict[str, Any]:
    language = language_of(request)
    return {
        "match": match,
        "title": match_title(language, match.game, match.options, match.opening),
        "time": time_element(request, match.started_at),
        "names": seat_names(language, match, seats),
        "seat": seat_of(me, seats),
    }
