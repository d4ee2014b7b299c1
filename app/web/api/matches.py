import re
from datetime import UTC, datetime, timedelta
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine import Level
from app.store import history, rooms
from app.web.http.context import Caller, Language, TheDatabase, Visitor
from app.web.http.errors import TooSoon
from app.web.views.sheets import seat_names

router = APIRouter(tags=["Matches"])

EPOCH = datetime.fromtimestamp(0, UTC)
MICROSECOND = timedelta(microseconds=1)


class Holder(BaseModel):
    user: str | None
    name: str | None
    bot: Level | None


class MatchBrief(BaseModel):
    id: str
    game: str
    players: int
    options: dict[str, Any]
    status: str
    over: bool
    started_at: datetime
    ended_at: datetime | None
    seats: list[list[Holder]]
    totals: list[int]
    winners: list[int]


class MatchPage(BaseModel):
    items: list[MatchBrief]
    next: str | None


class MatchSheet(MatchBrief):
    sheet: list[list[int]]
    rows: list[dict[str, Any]]
    sides: list[list[int]]
    commitment: str


@router.get("/api/matches")
async def my_matches(caller: Caller, database: TheDatabase, after: str | None = None) -> MatchPage:
    """The caller's matches, newest first. For the next page, pass `next` as `after`."""
    async with database.read() as connection:
        wanted = history.Wanted(after=place_of(after))
        rows, last = await history.page(connection, history.of_user(caller.id), wanted)
        seats = await history.holders(connection, [row.id for row in rows])
    return MatchPage(
        items=[MatchBrief(**_brief(row), seats=seats[row.id]) for row in rows], next=cursor_of(last)
    )


@router.get("/api/matches/{id}")
async def match_sheet(id: str, visitor: Visitor, database: TheDatabase) -> MatchSheet:
    """`sheet` has the figures added in each deal, and `rows` where every point came from."""
    async with database.read() as connection:
        match = await visible_match(connection, id, visitor)
        seats, rows = await history.seats_and_rows(connection, id)
    return MatchSheet(
        **_brief(match),
        seats=seats,
        sheet=[row["scores"] for row in rows],
        rows=rows,
        sides=match.opening["layout"]["sides"],
        commitment=match.commitment,
    )


@router.get("/api/matches/{id}/record", responses={409: {"description": "The match has not ended."}})
async def match_record(
    id: str, visitor: Visitor, database: TheDatabase, language: Language
) -> dict[str, Any]:
    """The record, with every deck in full, `names` and dates; 409 until the match has ended."""
    async with database.read() as connection:
        return await exported(connection, await visible_match(connection, id, visitor), language)


async def exported(connection: AsyncConnection, match: Row[Any], language: str) -> dict[str, Any]:
    if match.record is None:
        raise TooSoon(Msg("match.not-ended"))
    seats = (await history.holders(connection, [match.id]))[match.id]
    dates = {name: getattr(match, name).isoformat(timespec="seconds") for name in ("started_at", "ended_at")}
    return {**match.record, "names": seat_names(language, seats), **dates}


async def visible_match(connection: AsyncConnection, id: str, visitor: Person | None) -> Row[Any]:
    """Unless it is shared, a private room's match does not exist for those who never had a seat there."""
    match = await history.find(connection, id) if id.isalnum() else None
    if match and (
        match.public
        or match.shared
        or (visitor and await rooms.has_had_a_seat(connection, match.room_id, visitor.id))
    ):
        return match
    raise NotFound(Msg("match.not-found"))


def _brief(match: Row[Any]) -> dict[str, Any]:
    names = ("id", "game", "players", "options", "status", "started_at", "ended_at", "totals", "winners")
    return {name: getattr(match, name) for name in names} | {"over": match.status != "playing"}


def cursor_of(place: history.Place | None) -> str | None:
    return f"{(place.started_at - EPOCH) // MICROSECOND}-{place.match}" if place else None


def place_of(cursor: str | None) -> history.Place | None:
    if not cursor:
        return None
    if not (parts := re.fullmatch(r"([0-9]{1,17})-([0-9a-z]+)", cursor)):
        raise Refused(Msg("match.bad-cursor"))
    return history.Place(EPOCH + int(parts[1]) * MICROSECOND, parts[2])
