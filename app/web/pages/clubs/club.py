"""A club's own page, which is also its invitation, and its settings."""

import secrets
from collections.abc import Iterable
from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, Request, Response
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.clubs import membership
from app.clubs.membership import HERE_FOR, Membership
from app.clubs.model.state import Event
from app.clubs.stored import with_last_round_only
from app.core.codes import tidy_code
from app.core.errors import NotFound
from app.core.messages import Msg
from app.store import rooms, users
from app.store.clubs import clubs, events, members, seasons
from app.store.clubs.clubs import Joining
from app.store.matches import pads
from app.store.tables import now
from app.texts.house_rules import summarise
from app.web.http.club_access import TheClub
from app.web.http.context import database_of, invitation_address, language_of, visitor_of
from app.web.http.ensure_user import ensure_user
from app.web.http.rendering import render, render_long
from app.web.views.clubs.frame import club_frame
from app.web.views.forms import NO_REFUSAL, Fields, Refusal, attempt, unknown_button
from app.web.views.game_list import Filters, sections
from app.web.views.numbers import whole_number
from app.web.views.qr_codes import qr_code

router = APIRouter()

LISTED_PADS = 10
RECENT_EVENTS = 3


@router.get("/c/{code}")
async def club_page(request: Request, own: TheClub) -> Response:
    return await club_or_door(request, own, NO_REFUSAL)


@router.get("/parts/rooms/{code}/evening")
async def evening_table(request: Request, code: str) -> dict[str, str | None]:
    """For the page of a club's own table, whose reader is here too, and may be wanted at an evening's."""
    visitor, database = await visitor_of(request), database_of(request)
    async with database.read() as connection:
        room = await rooms.by_code(connection, tidy_code(code) or "")
        club = room and room.club_id and await clubs.find(connection, room.club_id)
        own = visitor and club and await membership.membership_in(connection, club, visitor.id)
        if not (visitor and own and own.belongs):
            raise NotFound(Msg("club.not-found"))
        running = await _running(connection, await events.coming(connection, own.club.id))
    await membership.note_presence(database, own)
    return {"table": _own_table(running, visitor)}


@router.get("/parts/clubs/{code}")
async def live_part(request: Request, own: TheClub) -> Response:
    """An applicant's page asks too, and finds out by this that they have been let in."""
    own.must_belong()
    return await render_long(request, "clubs/live.html", club_frame(request, own) | await _live(request, own))


@router.get("/c/{code}/qr.svg")
async def invitation_code(request: Request, own: TheClub) -> Response:
    return qr_code(f"{invitation_address(request).url}/c/{own.club.code}")


@router.post("/c/{code}")
async def join(request: Request, own: TheClub, fields: Fields) -> Response:
    async def join() -> Response:
        user = await ensure_user(request, fields.get("name", ""))
        await membership.join(database_of(request), own.club.id, user.person.id)
        return user.redirect(f"/c/{own.club.code}")

    return await attempt(join(), fields, partial(club_or_door, request, own))


@router.get("/c/{code}/settings")
async def settings_page(request: Request, own: TheClub) -> Response:
    return await _settings(request, own, NO_REFUSAL)


@router.post("/c/{code}/settings")
async def change_settings(request: Request, own: TheClub, fields: Fields) -> Response:
    async def change() -> str:
        database, code = database_of(request), own.club.code
        match fields.get("do"):
            case "describe":
                joining = next((each for each in get_args(Joining) if each == fields.get("joining")), None)
                await membership.describe(database, own, fields.get("name"), fields.get("notice"), joining)
            case "relink":
                code = await membership.relink(database, own)
            case "forget-rules":
                await membership.forget_rules(database, own, fields.get("game", ""))
                return f"/c/{code}/settings#rules"
            case "season":
                number = whole_number(fields.get("number", ""), Msg("clubs.season.title"), 1, 10_000)
                await membership.begin_season(database, own, number, fields.get("season"))
                return f"/c/{code}/standings"
            case _:
                raise unknown_button()
        return f"/c/{code}"

    return await attempt(change(), fields, partial(_settings, request, own))


async def club_or_door(request: Request, own: Membership, refusal: Refusal) -> Response:
    values = club_frame(request, own, refusal)
    if not own.belongs:
        async with database_of(request).read() as connection:
            values["size"] = await members.count(connection, own.club.id, members.BELONGING)
        return render(request, "clubs/door.html", values, status=refusal.status)
    async with database_of(request).read() as connection:
        values["own_games"] = list(await clubs.house_rules(connection, own.club.id))
        values["past"] = await events.past(connection, own.club.id, RECENT_EVENTS)
    values |= {"sections": sections(language_of(request), Filters()), "key": secrets.token_hex(8)}
    return await render_long(
        request, "clubs/club.html", values | await _live(request, own), status=refusal.status
    )


async def _live(request: Request, own: Membership) -> dict[str, Any]:
    """What changes while the page is open."""
    club, visitor = own.club.id, await visitor_of(request)
    await membership.note_presence(database_of(request), own)
    async with database_of(request).read() as connection:
        people, tables = await members.everybody(connection, club), await clubs.live_tables(connection, club)
        seated = await clubs.seated_at(connection, [table.id for table in tables])
        kept = await pads.unfinished_in(connection, club, LISTED_PADS)
        coming = await events.coming(connection, club)
        running = await _running(connection, coming)
        at_tables = {
            user
            for event in running
            if event.current
            for table in event.current.tables
            for user in table.seats
            if user
        }
        here = [
            row.user_id
            for row in people
            if row.role in members.BELONGING and (row.seen_at > now() - HERE_FOR or row.user_id in at_tables)
        ]
        names = await members.names(connection, club, [user for room in seated.values() for user in room])
        faces = await users.faces(connection, here)
    return {
        "here": here,
        "names": names,
        "faces": faces,
        "applicants": sum(row.role == "applicant" for row in people) if own.organises else 0,
        "pads": kept,
        "tables": tables,
        "seated": seated,
        "coming": coming,
        "own_table": visitor and _own_table(running, visitor),
    }


async def _running(connection: AsyncConnection, coming: Iterable[Row[Any]]) -> list[Event]:
    return [await with_last_round_only(connection, row.id) for row in coming if row.status == "playing"]


def _own_table(running: Iterable[Event], visitor: Person) -> str | None:
    tables = (event.table_of((visitor.id, *visitor.former_ids)) for event in running)
    return next((table.code for table in tables if table and not table.is_decided), None)


async def _settings(request: Request, own: Membership, refusal: Refusal) -> Response:
    own.must_organise()
    language = language_of(request)
    async with database_of(request).read() as connection:
        saved, begun = (
            await clubs.house_rules(connection, own.club.id),
            await seasons.of_club(connection, own.club.id),
        )
    values = {
        "rules": {
            game: summarise(language, game, each.players, each.options) for game, each in saved.items()
        },
        "sections": sections(language, Filters()),
        "season": begun[-1],
    }
    return render(
        request, "clubs/settings.html", club_frame(request, own, refusal) | values, status=refusal.status
    )
