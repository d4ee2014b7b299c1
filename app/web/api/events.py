from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from app.clubs import attendance
from app.clubs.model import directing, entries, rounds
from app.clubs.model.state import Attendance, Event, EventStatus, Format, Round
from app.clubs.stored import load
from app.core.slices import in_slices
from app.store import users
from app.store.clubs import events
from app.store.database import Database
from app.web.http.club_access import OrganisedEvent, TheEvent, VisibleEvent, limit_changes
from app.web.http.context import Caller, TheDatabase, TheDirector
from app.web.views.clubs.scoreboard import scoreboard

router = APIRouter(prefix="/api/events/{id}", tags=["Events"], dependencies=[Depends(limit_changes)])

UserId = Annotated[str, Field(max_length=100)]


class Entry(BaseModel):
    partner: UserId | None = None


class AddedTime(BaseModel):
    seconds: int = Field(ge=1, le=3600)
    table: int | None = Field(None, description="From 1. With none, every table, or else the pause.")


class Replacement(BaseModel):
    user: UserId
    by: UserId


class Ruling(BaseModel):
    places: list[int | None] = Field(
        description="By side, from 1; null for one that scores nothing.", fail_fast=True
    )
    note: str


class EventTable(BaseModel):
    seats: list[str | None] = Field(description="Null for a bot.")
    match: str | None
    points: list[float] | None = Field(description="By seat, once they are known.")
    note: str | None = Field(description="Why an organiser set the result.")


class EventRound(BaseModel):
    tables: list[EventTable]
    byes: list[str]
    over: bool


class EventStanding(BaseModel):
    users: list[str]
    place: int
    points: float
    opponents_points: float
    attendance: Attendance


class EventView(BaseModel):
    id: str
    name: str
    format: Format
    game: str
    status: EventStatus
    starts_at: datetime | None
    total_rounds: int | None
    next_round_at: datetime | None
    table: str | None = Field(description="The code of the caller's room in this round.")
    rounds: list[EventRound]
    standings: list[EventStanding]


@router.get("")
async def the_event(_: Caller, seen: TheEvent, director: TheDirector, database: TheDatabase) -> EventView:
    """For the club's members. Asking counts as being here, for a social evening."""
    await attendance.note_here(director, database, seen.membership, seen.event)
    # Somebody who has missed a table must ask to come back, or a forgotten script would hold up every round.
    if (own := seen.event.entrant_of(seen.own_ids)) is not None and not seen.event.has_played(own):
        await attendance.come_back(director, seen.membership, seen.event, seen.own_ids)
    return await _view(database, seen)


@router.post("/entries")
async def enter(
    caller: Caller, seen: TheEvent, director: TheDirector, database: TheDatabase, body: Entry | None = None
) -> EventView:
    """Also to come back after a no-show. Naming a `partner`, who must be a member, enters them too."""
    await attendance.enter(director, database, seen.membership, seen.event.id, body.partner if body else None)
    return await _view(database, seen)


@router.delete("/entries")
async def withdraw(caller: Caller, seen: TheEvent, director: TheDirector, database: TheDatabase) -> EventView:
    """From the rounds that are still to be paired."""
    await director.change(seen.event.id, lambda event, _: entries.withdraw(event, caller.id))
    return await _view(database, seen)


@router.post("/start")
async def start(_: Caller, seen: OrganisedEvent, director: TheDirector, database: TheDatabase) -> EventView:
    """For an organiser, like all that follow."""
    await director.start(seen.event.id)
    return await _view(database, seen)


@router.post("/replacements", status_code=204)
async def replace_a_player(body: Replacement, _: Caller, seen: OrganisedEvent, director: TheDirector) -> None:
    await director.change(
        seen.event.id, lambda event, roster: directing.replace(event, roster, body.user, body.by)
    )


@router.post("/rounds/{round}/time", status_code=204)
async def add_time(
    round: int, body: AddedTime, _: Caller, seen: OrganisedEvent, director: TheDirector
) -> None:
    await director.change(
        seen.event.id, lambda event, _: directing.add_time(event, round, body.table, body.seconds)
    )


@router.put("/rounds/{round}/tables/{table}/result", status_code=204)
async def set_a_result(
    round: int, table: int, body: Ruling, _: Caller, seen: OrganisedEvent, director: TheDirector
) -> None:
    await director.change(
        seen.event.id, lambda event, _: directing.set_result(event, round, table, body.places, body.note)
    )


@router.post("/rounds/{round}/end", status_code=204)
async def end_a_round(round: int, _: Caller, seen: OrganisedEvent, director: TheDirector) -> None:
    """Matches in play are scored as they stand."""
    await director.change(seen.event.id, lambda event, _: directing.end_round(event, round))


@router.post("/end", status_code=204)
async def end_the_event(_: Caller, seen: OrganisedEvent, director: TheDirector, series: bool = False) -> None:
    """Before its start, this cancels it and, with `series`, the weeks after it."""
    await director.change(seen.event.id, lambda event, _: directing.end_event(event, series=series))


async def _view(database: Database, seen: VisibleEvent) -> EventView:
    async with database.read() as connection:
        event = (await load(connection, seen.event.id)).event
        live = await events.tables(connection, [table.code for table in event.tables() if not table.result])
        people = await users.present_ids(connection, event.users)
    return await _rendered(seen._replace(event=event), live, people)


async def _rendered(seen: VisibleEvent, live: Mapping[str, Any], people: Mapping[str, str]) -> EventView:
    event, plan, board = seen.event, seen.event.plan, await scoreboard(seen.event)
    scored = in_slices(zip(event.rounds, board.earned, strict=True))
    return EventView(
        id=event.id,
        name=plan.name,
        format=plan.format,
        game=plan.rules.game,
        status=event.status,
        starts_at=_instant(plan.starts_at),
        total_rounds=rounds.total_rounds(event),
        next_round_at=_instant(event.next_round_at),
        table=seen.own_table and seen.own_table.code,
        rounds=[_round(event, round, earned, live, people) async for round, earned in scored],
        standings=[
            EventStanding(
                **row._asdict(),
                users=[people.get(user, user) for user in event.entrants[row.entrant].users],
                attendance=event.entrants[row.entrant].attendance,
            )
            for row in board.standings()
        ],
    )


def _round(
    event: Event, round: Round, earned: list[list[float]], live: Mapping[str, Any], people: Mapping[str, str]
) -> EventRound:
    tables = [
        EventTable(
            seats=[user and people.get(user, user) for user in table.seats],
            match=table.result.match if table.result else live[table.code].match,
            points=points or None,
            note=table.ruling and table.ruling.note,
        )
        for table, points in zip(round.tables, earned, strict=True)
    ]
    idle = [
        people.get(user, user) for id in (*round.byes, *round.resting) for user in event.entrants[id].users
    ]
    return EventRound(tables=tables, byes=idle, over=round.ended_at is not None)


def _instant(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC)
