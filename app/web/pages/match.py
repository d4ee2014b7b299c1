"""One match: its sheet, its files, and who may see it."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Row

from app.accounts.people import Person
from app.bots.review import can_review
from app.core.errors import Forbidden, NotFound
from app.core.messages import Msg
from app.engine.records.formats import FileFormat
from app.games import all_games, write_foreign
from app.rooms.rate_limits import Rate
from app.store.matches import history, pads
from app.texts import Reader
from app.texts.house_rules import match_title, summarise
from app.web.api.matches import exported
from app.web.http.context import Language, Registry, TheDatabase, Visitor, database_of, language_of
from app.web.http.limits import throttle
from app.web.http.local_time import time_element, zone_of
from app.web.http.match_access import visible_match
from app.web.http.rendering import LongPage, render_long
from app.web.views.correction_panel import correction_panel
from app.web.views.forms import NO_REFUSAL, Refusal
from app.web.views.sheets import Sheet, seat_names, seat_of, stand_in_names

router = APIRouter(prefix="/matches/{id}")


@router.get("", dependencies=[LongPage])
async def match_page(request: Request, id: str, visitor: Visitor) -> Response:
    return await draw_match(request, id, visitor, NO_REFUSAL)


async def draw_match(request: Request, id: str, visitor: Person | None, refusal: Refusal) -> Response:
    language = language_of(request)
    async with database_of(request).read() as connection:
        match, access = await visible_match(connection, id, visitor)
        seats, rows = await history.seats_and_rows(connection, id)
        replayable = await history.last_finished_deal(connection, id)
        correction = await correction_panel(connection, match, visitor.id if visitor else None)
        pad = await pads.code_of(connection, id) if match.keeper_id and access.is_insider(match) else None
    sheet = _sheet(language, match, seats, rows)
    values = {
        "t": sheet.t,
        "match": match,
        "sheet": sheet,
        "seats": seats,
        "seat": seat_of(visitor.id if visitor else None, seats),
        "rules": summarise(language, match.game, match.players, match.options),
        "title": match_title(language, match.game, match.options, match.opening),
        "pad": pad,
        "correction": correction,
        "refusal": refusal,
        "time": time_element(request, match.started_at),
        "replayable": replayable,
        "reviewable": match.status == "over"
        and match.record is not None
        and can_review(match.game, match.options),
        "exports": _exports(match),
        "is_shuffled": "zones" in match.opening,
        "may_share": access.may_share(match),
        "room": None if match.event_id else access.code,
        "club": access.club,
    }
    return await render_long(request, "history/match.html", values, status=refusal.status)


@router.post("/share")
async def share(
    id: str, shared: Annotated[bool, Form()], visitor: Visitor, database: TheDatabase
) -> Response:
    async with database.write() as connection:
        match, access = await visible_match(connection, id, visitor)
        if not access.may_share(match):
            raise Forbidden(Msg("match.share.not-yours"))
        await history.share(connection, id, shared)
    return RedirectResponse(f"/matches/{id}#share", 303)


@router.get("/sheet.csv")
async def sheet_file(
    request: Request, id: str, visitor: Visitor, database: TheDatabase, language: Language
) -> Response:
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        seats, rows = await history.seats_and_rows(connection, id)
    sheet = _sheet(language, match, seats, rows)
    return Response(await sheet.as_csv(), media_type="text/csv", headers=_download(request, match, "csv"))


@router.get("/record.json")
async def record_file(
    request: Request, id: str, visitor: Visitor, database: TheDatabase, language: Language
) -> Response:
    """One line, so that files joined end to end make JSON Lines."""
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        record = await exported(connection, match, language)
    line = json.dumps(record, ensure_ascii=False) + "\n"
    return Response(line, media_type="application/json", headers=_download(request, match, "json"))


@router.get("/record.{suffix}")
async def foreign_file(
    request: Request,
    id: str,
    suffix: str,
    visitor: Visitor,
    registry: Registry,
    database: TheDatabase,
    language: Language,
) -> Response:
    """The record as the game's own programs save it."""
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        format = next((each for each in _exports(match) if each.suffix == suffix), None)
        if not format:
            raise NotFound(Msg("match.no-such-format"))
        record = await exported(connection, match, language)
    request.state.game = match.game
    await throttle(request, Rate.UPLOADS)  # it plays the record through, as an upload does
    body = await registry.services.referee.run(write_foreign, record, suffix)
    return Response(body, headers=_download(request, match, suffix) | {"Content-Type": format.media_type})


def _exports(match: Row[Any]) -> list[FileFormat]:
    listing = all_games().get(match.game)
    return [each for each in listing.formats if each.write] if listing else []


def _sheet(language: str, match: Row[Any], seats: history.Seats, rows: list[dict[str, Any]]) -> Sheet:
    names = seat_names(language, match, seats)
    return Sheet(
        t=Reader(language, match.game, names),
        names=names,
        sides=match.opening["layout"]["sides"],
        start=match.opening["totals"],
        rows=rows,
        bots=stand_in_names(language, match, seats),
        peoples_seats=[seat for seat, holders in enumerate(seats) if any(one["user"] for one in holders)],
        real_cards=bool(match.keeper_id),
    )


def _download(request: Request, match: Row[Any], suffix: str) -> dict[str, str]:
    name = f"{match.game}-{match.started_at.astimezone(zone_of(request)):%Y-%m-%d-%H%M}.{suffix}"
    return {"Content-Disposition": f'attachment; filename="{name}"'}
