import re
from datetime import UTC, datetime, timedelta
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.engine import Level, Msg, Refused
from app.rooms.errors import NotFound
from app.store import history, rooms
from app.web.context import Caller, TheDatabase, Visitor
from app.web.errors import TooSoon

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
        rows = await history.of_user(
            connection, caller.id, _place(after) if after else None, history.PAGE + 1
        )
        page = rows[: history.PAGE]
        seats = await history.holders(connection, [row.id for row in page])
    items = [MatchBrief(**_brief(row), seats=seats[row.id]) for row in page]
    return MatchPage(items=items, next=_cursor(page[-1]) if len(rows) > len(page) else None)


@router.get("/api/matches/{id}")
async def match_sheet(id: str, visitor: Visitor, database: TheDatabase) -> MatchSheet:
    """`sheet` has the figures added in each deal, and `rows` where every point came from."""
    async with database.read() as connection:
        match = await visible_match(connection, id, visitor)
        seats = (await history.holders(connection, [id]))[id]
        stored = await history.sheet(connection, id)
    rows = [
        {name: getattr(row, name) for name in ("deal", "dealer", "scores", "totals", "notes", "cells")}
        | {"holders": [[seats[seat][turn] for turn in turns] for seat, turns in enumerate(row.holders)]}
        for row in stored
    ]
    return MatchSheet(
        **_brief(match),
        seats=seats,
        sheet=[row.scores for row in stored],
        rows=rows,
        sides=match.opening["layout"]["sides"],
        commitment=match.commitment,
    )


@router.get("/api/matches/{id}/record")
async def match_record(id: str, visitor: Visitor, database: TheDatabase) -> dict[str, Any]:
    """The record, with every deck in full; 409 until the match has ended."""
    async with database.read() as connection:
        match = await visible_match(connection, id, visitor)
    if match.record is None:
        raise TooSoon(Msg("match.not-ended"))
    return dict(match.record)


async def visible_match(connection: AsyncConnection, id: str, visitor: Person | None) -> Row[Any]:
    """A private room's match does not exist for those who never had a seat there."""
    match = await history.find(connection, id) if id.isalnum() else None
    if match and (
        match.public or (visitor and await rooms.has_had_a_seat(connection, match.room_id, visitor.id))
    ):
        return match
    raise NotFound(Msg("match.not-found"))


def _brief(match: Row[Any]) -> dict[str, Any]:
    names = ("id", "game", "players", "options", "status", "started_at", "ended_at", "totals", "winners")
    return {name: getattr(match, name) for name in names} | {"over": match.status != "playing"}


def _cursor(match: Row[Any]) -> str:
    return f"{(match.started_at - EPOCH) // MICROSECOND}-{match.id}"


def _place(cursor: str) -> history.Place:
    if not (parts := re.fullmatch(r"([0-9]{1,17})-([0-9a-z]+)", cursor)):
        raise Refused(Msg("match.bad-cursor"))
    return history.Place(EPOCH + int(parts[1]) * MICROSECOND, parts[2])
