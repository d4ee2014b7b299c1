"""An event as its players see it: entering, the tables, the standings, and a duplicate round's deals."""

import asyncio
from functools import partial

from fastapi import APIRouter, Request, Response

from app.clubs import attendance
from app.clubs.model import entries
from app.core.errors import NotFound
from app.core.messages import Msg
from app.store.matches import history
from app.web.http.club_access import TheEvent, VisibleEvent
from app.web.http.context import Language, TheDatabase, TheDirector, database_of, invitation_address
from app.web.http.errors import TooSoon
from app.web.views.clubs.calendar_files import calendar_file
from app.web.views.clubs.duplicate_deals import compared
from app.web.views.clubs.event_page import event_values, render_event, stamp_of
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button

router = APIRouter()


@router.get("/events/{id}")
async def event_page(request: Request, seen: TheEvent, round: int = 0) -> Response:
    return await _page(request, seen, round, NO_REFUSAL)


@router.get("/parts/events/{id}")
async def live_part(
    request: Request,
    seen: TheEvent,
    director: TheDirector,
    database: TheDatabase,
    round: int = 0,
    stamp: str = "",
) -> Response:
    """With no content, if nothing has changed since the page was drawn with this `stamp`."""
    await attendance.note_here(director, database, seen.membership, seen.event)
    await attendance.come_back(director, seen.membership, seen.event, seen.own_ids)
    if stamp == await stamp_of(database, seen):
        return Response(status_code=204)
    return await render_event(request, "events/live.html", await event_values(request, seen, round))


@router.get("/parts/events/{id}/table")
async def next_table(
    seen: TheEvent, director: TheDirector, database: TheDatabase, late: bool = False
) -> dict[str, str | bool | None]:
    """For the page of a table that has finished. `late` says that its reader came too late to play there."""
    await attendance.note_here(director, database, seen.membership, seen.event)
    if late:
        await attendance.come_back(director, seen.membership, seen.event, seen.own_ids)
    table = seen.own_table
    return {
        "table": table.code if table and not table.is_decided else None,
        "over": seen.event.status == "over",
    }


@router.post("/events/{id}")
async def act(request: Request, seen: TheEvent, fields: Fields, director: TheDirector) -> Response:
    async def change() -> str:
        id = seen.event.id
        match fields.get("do"):
            case "enter":
                await attendance.enter(
                    director, database_of(request), seen.membership, id, fields.get("partner") or None
                )
            case "withdraw":
                await director.change(id, lambda event, _: entries.withdraw(event, seen.visitor.id))
            case "start":
                seen.membership.must_organise()
                await director.start(id)
            case _:
                raise unknown_button()
        return f"/events/{id}"

    return await attempt(change(), fields, partial(_page, request, seen, 0))


@router.get("/events/{id}/calendar.ics")
async def calendar(request: Request, seen: TheEvent, language: Language) -> Response:
    if seen.event.plan.starts_at is None:
        raise NotFound(Msg("events.no-time"))
    club = seen.membership.club
    file = await asyncio.to_thread(
        calendar_file, seen.event, club.name, f"{invitation_address(request).url}/clubs", language
    )
    saved_as = {"Content-Disposition": 'attachment; filename="kozyr.ics"'}
    return Response(file, media_type="text/calendar", headers=saved_as)


@router.get("/events/{id}/rounds/{round}/deals/{deal}")
async def duplicate_deal(
    request: Request, seen: TheEvent, round: int, deal: int, database: TheDatabase, language: Language
) -> Response:
    event = seen.event
    if not (
        event.plan.format == "duplicate"
        and 1 <= round <= len(event.rounds)
        and 1 <= deal <= (event.plan.deals or 0)
    ):
        raise NotFound(Msg("input.no-such-page"))
    played = event.rounds[round - 1]
    if played.ended_at is None:
        raise TooSoon(Msg("events.deal.too-soon"))
    values = await event_values(request, seen, round)
    async with database.read() as connection:
        matches = [table.result.match for table in played.tables if table.result and table.result.match]
        stored = await history.one_deal(connection, matches, deal)
    values["deal"] = await compared(event, played, deal, stored, values["names"], language)
    return await render_event(request, "events/deal.html", values)


async def _page(request: Request, seen: VisibleEvent, round: int, refusal: Refusal) -> Response:
    return await render_event(request, "events/event.html", await event_values(request, seen, round, refusal))
