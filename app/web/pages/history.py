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
from app.games import all_games, find_game
from app.store import history, rooms, users
from app.texts.house_rules import title
from app.web.api.matches import cursor_of, place_of
from app.web.http.context import TheDatabase, Visitor, database_of, language_of
from app.web.http.errors import in_words
from app.web.http.limits import room_by_code
from app.web.http.local_time import time_element, zone_of
from app.web.http.rendering import render
from app.web.views.sheets import Holder, seat_names, seat_of

router = APIRouter()

FILTERS = ("game", "person", "from", "to")
YEARS = range(1970, 9999)


@router.get("/history")
async def my_history(request: Request, visitor: Visitor) -> Response:
    return await _listing(request, history.of_user(visitor.id if visitor else ""), visitor, room=None)


@router.get("/r/{code}/history")
async def room_history(request: Request, code: str, visitor: Visitor, database: TheDatabase) -> Response:
    room = await room_by_code(request, code)
    async with database.read() as connection:
        member = visitor and await rooms.has_had_a_seat(connection, room.id, visitor.id)
    if not member and not room.public:
        raise NotFound(Msg("history.members-only"))
    return await _listing(request, history.of_room(room.id, only_public=not member), visitor, room=room.code)


async def _listing(
    request: Request, shelf: history.MatchQuery, visitor: Person | None, room: str | None
) -> Response:
    language, me = language_of(request), visitor.id if visitor else None
    filters = {name: value for name in FILTERS if (value := request.query_params.get(name))}
    wanted, error = None, None
    try:
        wanted = _wanted(request, filters)
    except Refused as refused:
        error = in_words(refused.reason, language)
    async with database_of(request).read() as connection:
        rows, last = await history.page(connection, shelf, wanted) if wanted else ((), None)
        seats = await history.holders(connection, [row.id for row in rows])
        people = await history.company(connection, shelf)
        if wanted and wanted.person and wanted.person not in people:
            people |= await users.names(connection, [wanted.person])
    others = [(id, name) for id, name in people.items() if name and (room or id != me)]
    values = {
        "room": room,
        "error": error,
        "filters": filters,
        "games": _by_name([(game, title(language, game, None)) for game in all_games()]),
        "people": _by_name(others),
        "matches": [_entry(request, row, seats[row.id], me) for row in rows],
        "newest": f"?{urlencode(filters)}" if wanted and wanted.after else None,
        "older": last and f"?{urlencode({**filters, 'after': cursor_of(last)})}",
    }
    return render(request, "history/list.html", values, status=422 if error else 200)


def _by_name(choices: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(choices, key=lambda choice: choice[1].casefold())


def _wanted(request: Request, filters: Mapping[str, str]) -> history.Wanted:
    game, person = filters.get("game"), filters.get("person")
    if person and not person.isalnum():
        raise Refused(Msg("history.bad-person"))
    since, last = (_midnight(request, filters[name]) if name in filters else None for name in ("from", "to"))
    if since and last and since > last:
        raise Refused(Msg("history.dates-reversed"))
    after = place_of(request.query_params.get("after"))
    return history.Wanted(
        after, game and find_game(game).id, person, since, last and last + timedelta(days=1)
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
        "title": title(language, match.game, match.options.get("preset")),
        "time": time_element(request, match.started_at),
        "names": seat_names(language, seats),
        "seat": seat_of(me, seats),
    }
