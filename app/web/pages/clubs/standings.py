"""What a club has played: a season's standings, its matches, and its past events."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from app.accounts.counting import count_finished
from app.clubs.membership import Membership
from app.core.errors import NotFound
from app.core.messages import Msg
from app.games.pads import listing_for_pad
from app.store.clubs import events, members, ratings, seasons
from app.store.matches import history
from app.texts import Reader
from app.texts.house_rules import title
from app.web.http.club_access import TheClub
from app.web.http.context import Language, TheDatabase, Visitor, database_of
from app.web.http.rendering import render, render_long
from app.web.pages.history import match_list
from app.web.views.clubs.frame import club_frame
from app.web.views.csv_files import csv_file

router = APIRouter()

EVENTS_PER_PAGE = 20


@router.get("/c/{code}/standings")
async def standings_page(
    request: Request, own: TheClub, language: Language, season: int = 0, game: str = ""
) -> Response:
    values = await _standings(request, own, season, game)
    values["games"] = {id: title(language, id, None) for id in values["games"]}
    return await render_long(request, "clubs/standings.html", club_frame(request, own) | values)


@router.get("/c/{code}/standings.csv")
async def standings_file(
    request: Request, own: TheClub, language: Language, season: int = 0, game: str = ""
) -> Response:
    t, found = Reader(language), await _standings(request, own, season, game)
    columns = ["place", "player", "matches", "wins", *(["rating"] if found["game"] else [])]
    lines = [[t(f"clubs.column.{column}") for column in columns]]
    lines += [
        [(row | {"player": row["player"] or t("person.deleted")})[column] for column in columns]
        for row in found["rows"]
    ]
    name = "-".join(filter(None, ("season", str(found["season"].number), found["game"])))
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(csv_file(lines, language), media_type="text/csv", headers=saved_as)


@router.get("/c/{code}/history")
async def history_page(request: Request, own: TheClub, visitor: Visitor) -> Response:
    own.must_belong()
    return await match_list(request, history.of_club(own.club.id), visitor, frame=club_frame(request, own))


@router.get("/c/{code}/events")
async def past_events(
    request: Request, own: TheClub, database: TheDatabase, page: Annotated[int, Query(ge=0, le=10_000)] = 0
) -> Response:
    own.must_belong()
    async with database.read() as connection:
        past = await events.past(connection, own.club.id, EVENTS_PER_PAGE + 1, page * EVENTS_PER_PAGE)
    values = {"past": past[:EVENTS_PER_PAGE], "older": page + 1 if past[EVENTS_PER_PAGE:] else None}
    return render(request, "clubs/events.html", club_frame(request, own) | values)


async def _standings(request: Request, own: Membership, number: int, game: str) -> dict[str, Any]:
    """The latest season, unless one is named. Ratings go by game, so they are shown only for one."""
    own.must_belong()
    club = own.club.id
    await count_finished(database_of(request))
    async with database_of(request).read() as connection:
        begun = await seasons.of_club(connection, club)
        if not 0 <= number <= len(begun):
            raise NotFound(Msg("input.no-such-page"))
        season = begun[number - 1]
        games = await seasons.games(connection, season)
        chosen = listing_for_pad(game).id if game else games[0] if len(games) == 1 else None
        people, names = (
            await seasons.standings(connection, season, chosen),
            await members.names(connection, club),
        )
        rated = await ratings.in_game(connection, club, chosen) if chosen else {}
    places: dict[tuple[int, int], int] = {}
    rows = [
        {
            "place": places.setdefault((row.wins, row.matches), place),
            "user": row.user_id,
            "player": names[row.user_id],
            "matches": row.matches,
            "wins": row.wins,
            "rating": rated[row.user_id].points if row.user_id in rated else None,
        }
        for place, row in enumerate((row for row in people if row.user_id in names), 1)
    ]
    return {"seasons": begun, "season": season, "games": games, "game": chosen, "rows": rows}
