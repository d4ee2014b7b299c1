"""The organiser's page for an event. It does not redraw itself, so a half-filled form is never lost."""

import time
from collections.abc import Mapping
from functools import partial

from fastapi import APIRouter, Request, Response

from app.clubs.director import Change
from app.clubs.model import directing
from app.core.messages import Msg
from app.web.http.club_access import OrganisedEvent, VisibleEvent
from app.web.http.context import TheDirector
from app.web.views.clubs.event_page import event_values, render_event
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button
from app.web.views.numbers import whole_number

router = APIRouter()

ADDED_SECONDS = 300


@router.get("/events/{id}/manage")
async def manage_page(request: Request, seen: OrganisedEvent, round: int = 0) -> Response:
    return await _page(request, seen, round, NO_REFUSAL)


@router.post("/events/{id}/manage")
async def direct(
    request: Request, seen: OrganisedEvent, fields: Fields, director: TheDirector, round: int = 0
) -> Response:
    async def change() -> str:
        event = await director.change(seen.event.id, _order(fields, round, len(seen.event.plan.rules.sides)))
        if event.cancelled:
            return f"/c/{seen.membership.club.code}"
        stays = fields["do"] in ("time", "result", "replace")
        return (
            f"/events/{event.id}/manage?round={round}&done={fields['do']}" if stays else f"/events/{event.id}"
        )

    return await attempt(change(), fields, partial(_page, request, seen, round))


def _order(fields: Mapping[str, str], round: int, sides: int) -> Change:
    def number(name: str) -> int | None:
        return whole_number(text, Msg("events.manage.place"), 1, 999) if (text := fields.get(name)) else None

    table = number("table")
    match fields.get("do"):
        case "time":
            return lambda event, _: directing.add_time(event, round, table, ADDED_SECONDS)
        case "result":
            places = [number(f"place.{side}") for side in range(sides)]
            return lambda event, _: directing.set_result(
                event, round, table or 0, places, fields.get("note", "")
            )
        case "replace":
            return lambda event, roster: directing.replace(
                event, roster, fields.get("user", ""), fields.get("by", "")
            )
        case "end-round":
            return lambda event, _: directing.end_round(event, round)
        case "next-round":
            return lambda event, _: directing.skip_pause(event, round, time.time())
        case "end" | "end-series" as button:
            return lambda event, _: directing.end_event(event, series=button == "end-series")
    raise unknown_button()


async def _page(request: Request, seen: VisibleEvent, round: int, refusal: Refusal) -> Response:
    values = await event_values(request, seen, round, refusal) | {"minutes": ADDED_SECONDS // 60}
    return await render_event(request, "events/manage.html", values)
