"""The home page, the parts of it that its script refreshes, and the ways from it into a room."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.daily import days
from app.protocol.commands import HouseRules
from app.rooms.model.commands.rules import preview
from app.store import rooms, turns
from app.store.clubs import members
from app.store.matches import corrections, pads
from app.web.http.context import Language, Registry, TheDatabase, Visitor, registry_of
from app.web.http.ensure_user import ensure_user
from app.web.http.limits import room_by_code
from app.web.http.rendering import render
from app.web.pages.games import game_of
from app.web.pages.new_room import FormContext
from app.web.views import daily_page
from app.web.views.game_list import LENGTHS, LONGEST_QUERY, Filters, seat_counts, sections
from app.web.views.numbers import whole_number

router = APIRouter()

MATCHES_ON_TOP = 2  # matches in play that are offered above the featured games


@router.get("/")
async def home(
    request: Request, visitor: Visitor, database: TheDatabase, language: Language, room: str = ""
) -> Response:
    """With `room`, the catalogue alone, from which a host picks that room's next game."""
    catalogue = _catalogue(request.query_params, language)
    if room:
        if visitor:
            with suppress(Refused):  # anybody may read the catalogue; only a host counts as present on it
                await FormContext(room).load(request)
        return render(request, "home/another_game.html", catalogue)
    lobby = await registry_of(request).lobby(visitor.id if visitor else None, seeking=True)
    async with database.read() as connection:
        own = await _own_rooms(connection, visitor.id) if visitor else []
        to_move = await _turns(connection, visitor)
        own = [row for row in own if row.id not in {turn.room.id for turn in to_move["turns"]}]
        company = await rooms.company(connection, [row.id for row in own], visitor.id) if visitor else {}
        own_clubs = await members.clubs_of(connection, visitor.id) if visitor else []
        own_pads = await pads.unfinished_of(connection, visitor.id, MATCHES_ON_TOP) if visitor else []
        to_answer = await corrections.awaiting(connection, visitor.id) if visitor else []
        daily = await daily_page.games_of(connection, days.today(), visitor.id if visitor else None, language)
    # A slow table wants nothing of somebody until it is their turn.
    waiting = [row for row in own if row.status == "playing" and row.seat is not None and not row.slow]
    waiting = waiting[: max(MATCHES_ON_TOP - len(to_move["turns"]), 0)]
    values = {
        "visitor": visitor,
        "all_sections": sections(language, Filters()),
        "lobby": lobby,
        "daily": daily,
        "waiting": waiting,
        "own": [row for row in own if row not in waiting],
        "company": company,
        "others_to_move": {row.id for row in own if turns.awaits_others(row)},
        "clubs": own_clubs,
        "pads": own_pads,
        "corrections": to_answer,
    }
    return render(request, "home/page.html", catalogue | values | to_move)


@router.get("/parts/turns")
async def turns_part(request: Request, visitor: Visitor, database: TheDatabase) -> Response:
    async with database.read() as connection:
        return render(request, "home/turns.html", await _turns(connection, visitor))


@router.get("/parts/shelves")
async def catalogue_part(request: Request, language: Language) -> Response:
    return render(request, "home/sections.html", _catalogue(request.query_params, language))


@router.get("/parts/lobby")
async def lobby_part(request: Request, visitor: Visitor, registry: Registry) -> Response:
    lobby = await registry.lobby(visitor.id if visitor else None, seeking=True)
    return render(request, "home/lobby.html", {"lobby": lobby})


@router.get("/join")
async def join_by_code(request: Request, code: str = "") -> Response:
    """Takes a room's code or its whole link."""
    if not code.strip():
        return render(request, "home/join.html", {"code": ""})
    try:
        room = await room_by_code(request, code.partition("?")[0].strip("/ ").rpartition("/")[2])
    except NotFound:
        return render(request, "home/join.html", {"code": code}, status=404)
    return RedirectResponse(f"/r/{room.code}", 303)


@router.post("/games/{id}/play")
async def play_against_bots(
    id: str,
    request: Request,
    registry: Registry,
    preset: Annotated[str, Form()] = "",
    players: Annotated[str, Form()] = "",
) -> Response:
    listing = game_of(request, id)
    wanted = whole_number(players, Msg("form.players"), 1, 99) if players else None
    seats, options = listing.table_for(wanted, preset or None)
    options.check(seats)
    usual = listing.options.resolve({"preset": options.preset} if options.preset else {}).listed()
    chosen = {
        name: value for name, value in options.listed().items() if name == "preset" or value != usual[name]
    }
    rules = HouseRules(game=listing.id, players=seats, options=chosen)
    preview(rules)  # check the rules first, so that a refusal creates no guest
    user = await ensure_user(request)
    return user.redirect(f"/r/{await registry.create(user.person.id, rules, bots='normal')}")


@router.post("/quick")
async def quick_play(
    request: Request, registry: Registry, game: Annotated[str, Form()], but: Annotated[str, Form()] = ""
) -> Response:
    listing = game_of(request, game)
    (await registry.services.policy.read()).must_allow_public_tables()
    user = await ensure_user(request)
    code = await registry.quick_play(user.person.id, listing.id, seeking=True, but=but)
    return user.redirect(f"/r/{code}")


async def _turns(connection: AsyncConnection, visitor: Person | None) -> dict[str, Any]:
    found = await turns.of_user(connection, visitor.id) if visitor else []
    ids = [turn.room.id for turn in found]
    return {
        "turns": found,
        "opponents": await rooms.company(connection, ids, visitor.id) if ids and visitor else {},
    }


async def _own_rooms(connection: AsyncConnection, user: str) -> list[Row[Any]]:
    """Rooms shared with other people come first: every tap on "Play" makes a room, and would bury them."""
    shared = await rooms.of_user(connection, user, shared=True)
    others = [row for row in await rooms.of_user(connection, user) if row not in shared]
    return [*shared, *others]


def _catalogue(given: Mapping[str, str], language: str) -> dict[str, Any]:
    filters = Filters.read(given)
    return {
        "filters": filters,
        "sections": sections(language, filters),
        "seat_counts": seat_counts(),
        "lengths": LENGTHS,
        "room": given.get("room", "")[:LONGEST_QUERY],  # every tile links to it
    }
