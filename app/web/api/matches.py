import re
from datetime import UTC, datetime, timedelta
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine import Level
from app.engine.outcome import Reason
from app.store.matches import history
from app.store.matches.access import is_withheld
from app.web.http.context import Caller, Language, TheDatabase, Visitor
from app.web.http.errors import TooSoon
from app.web.http.match_access import visible_match
from app.web.views.sheets import seat_names

router = APIRouter(tags=["Matches"])

EPOCH = datetime.fromtimestamp(0, UTC)
MICROSECOND = timedelta(microseconds=1)


class Holder(BaseModel):
    user: str | None
    name: str | None
    bot: Level | None


class MatchOutcome(BaseModel):
    reason: Reason
    winners: list[int]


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
    rated: bool
    real_cards: bool
    outcome: MatchOutcome | None


class MatchPage(BaseModel):
    items: list[MatchBrief]
    next: str | None


class MatchSheet(MatchBrief):
    sheet: list[list[int]]
    rows: list[dict[str, Any]]
    sides: list[list[int]]
    commitment: str
    verdict: dict[str, Any] | None


@router.get("/api/matches")
async def my_matches(caller: Caller, database: TheDatabase, after: str | None = None) -> MatchPage:
    """The caller's matches, newest first. For the next page, pass `next` as `after`."""
    async with database.read() as connection:
        filters = history.Filters(after=read_cursor(after))
        rows, last = await history.page(connection, history.of_user(caller.id), filters)
        seats = await history.holders(connection, [row.id for row in rows])
    return MatchPage(
        items=[MatchBrief(**_brief(row), seats=seats[row.id]) for row in rows], next=write_cursor(last)
    )


@router.get("/api/matches/{id}")
async def match_sheet(id: str, visitor: Visitor, database: TheDatabase) -> MatchSheet:
    """`sheet` has the figures added in each deal, and `rows` where every point came from."""
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        seats, rows = await history.seats_and_rows(connection, id)
    return MatchSheet(
        **_brief(match),
        seats=seats,
        sheet=[row["scores"] for row in rows],
        rows=rows,
        sides=match.opening["layout"]["sides"],
        commitment=match.commitment,
        verdict=match.verdict,
    )


@router.get("/api/matches/{id}/record", responses={409: {"description": "The match has not ended."}})
async def match_record(
    id: str, visitor: Visitor, database: TheDatabase, language: Language
) -> dict[str, Any]:
    """The record, with every deck in full, `names` and dates; 409 until the match has ended."""
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        return await exported(connection, match, language)


async def exported(connection: AsyncConnection, match: Row[Any], language: str) -> dict[str, Any]:
    if match.keeper_id:
        raise NotFound(Msg("pad.no-record"))
    if match.record is None:
        raise TooSoon(Msg("match.not-ended"))
    if is_withheld(match):
        raise TooSoon(Msg("match.withheld"))
    seats = (await history.holders(connection, [match.id]))[match.id]
    dates = {name: getattr(match, name).isoformat(timespec="seconds") for name in ("started_at", "ended_at")}
    # Earlier releases did not write into a record that its match was abandoned.
    outcome = {"outcome": _outcome(match)} if match.reason == "abandoned" else {}
    return {**match.record, **outcome, "names": seat_names(language, match, seats), **dates}


def _outcome(match: Row[Any]) -> dict[str, Any] | None:
    return {"reason": match.reason, "winners": match.winners} if match.reason else None


def _brief(match: Row[Any]) -> dict[str, Any]:
    names = ("id", "game", "players", "options", "status", "started_at", "ended_at", "totals", "winners")
    derived = {"over": match.status != "playing", "rated": match.rated, "outcome": _outcome(match)}
    return {name: getattr(match, name) for name in names} | derived | {"real_cards": bool(match.keeper_id)}


def write_cursor(cursor: history.Cursor | None) -> str | None:
    return f"{(cursor.started_at - EPOCH) // MICROSECOND}-{cursor.match}" if cursor else None


def read_cursor(text: str | None) -> history.Cursor | None:
    if not text:
        return None
    if not (parts := re.fullmatch(r"([0-9]{1,17})-([0-9a-z]+)", text)):
        raise Refused(Msg("match.bad-cursor"))
    return history.Cursor(EPOCH + int(parts[1]) * MICROSECOND, parts[2])
