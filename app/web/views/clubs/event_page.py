"""What an event's pages show."""

import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any, NamedTuple

from fastapi import Request, Response

from app.clubs.model import entries, lineups, rounds
from app.clubs.model.state import Event, Round, Table
from app.clubs.pairing.draws import neighbours
from app.store import users
from app.store.clubs import events, members
from app.store.database import Database
from app.texts.house_rules import summarise
from app.web.http.club_access import VisibleEvent
from app.web.http.context import database_of, language_of
from app.web.http.rendering import render_long
from app.web.views.clubs.frame import club_frame
from app.web.views.clubs.scoreboard import scoreboard
from app.web.views.forms import NO_REFUSAL, Refusal


class Side(NamedTuple):
    users: list[str | None]  # None for a bot
    total: int | None
    points: float | None
    is_absent: bool


class ShownTable(NamedTuple):
    number: int
    table: Table
    state: str  # waiting, playing, over, or unplayed
    match: str | None
    sides: list[Side]


async def stamp_of(database: Database, seen: VisibleEvent) -> str:
    """It changes when the page would."""
    async with database.read() as connection:
        return _stamp(seen, await events.tables(connection, _unfinished(seen.event)))


async def event_values(
    request: Request, seen: VisibleEvent, round: int, refusal: Refusal = NO_REFUSAL
) -> dict[str, Any]:
    """`round` is the one to show, from 1; any other number means the latest."""
    event, club, rules = seen.event, seen.membership.club.id, seen.event.plan.rules
    named = event.users
    async with database_of(request).read() as connection:
        names = await members.names(connection, club, named)
        people = await members.everybody(connection, club)
        faces = await users.faces(connection, named)
        live = await events.tables(connection, _unfinished(event))
    entered = {user for entrant in event.entrants.values() for user in entrant.users}
    belonging = [row.user_id for row in people if row.role in members.BELONGING]
    own, own_table = event.entrant_of(seen.own_ids), seen.own_table
    return club_frame(request, seen.membership, refusal) | {
        "event": event,
        "plan": event.plan,
        "here": f"/events/{event.id}",
        "stamp": _stamp(seen, live),
        "rules": summarise(language_of(request), rules.game, rules.players, rules.options),
        "starts_at": _instant(event.rounds[0].began_at if event.rounds else event.plan.starts_at),
        "next_round_at": _instant(event.next_round_at),
        "next_round_in": event.next_round_at and max(event.next_round_at - time.time(), 0),
        "total_rounds": rounds.total_rounds(event),
        "takes_entries": entries.takes_entries(event),
        "names": names,
        "faces": faces,
        "members": belonging,
        "not_entered": [user for user in belonging if user not in entered],
        "own_ids": seen.own_ids,
        "own_entrant": own,
        "own_table": own_table.code if own_table and not own_table.is_decided else None,
        "asked_round": round if 1 <= round <= len(event.rounds) else 0,
        "round_number": round if 1 <= round <= len(event.rounds) else len(event.rounds),
        "live": live,
    }


async def render_event(request: Request, template: str, values: dict[str, Any]) -> Response:
    event, number, own = values["event"], values["round_number"], values["own_entrant"]
    round, board = event.rounds[number - 1] if number else None, await scoreboard(event)
    is_knockout = event.plan.format == "knockout" and bool(event.draw)
    scored = {
        "round": round,
        "tables": list(_tables(event, round, board.earned[number - 1], values["live"])) if round else [],
        "standings": board.standings(),
        "bracket": _bracket(event) if is_knockout else None,
        "is_knocked_out": own in lineups.knocked_out(event),
        "spare": _spare(event, values["members"]),
    }
    return await render_long(
        request, template, values | scored, game=event.plan.rules.game, status=values["refusal"].status
    )


def _unfinished(event: Event) -> list[str]:
    return [table.code for table in event.tables() if not table.result]


def _stamp(seen: VisibleEvent, live: Mapping[str, Any]) -> str:
    """The totals of duplicate tables are left out, as they are from the page."""
    is_secret = seen.event.plan.format == "duplicate"
    tables = [(code, row.match, None if is_secret else row.totals) for code, row in sorted(live.items())]
    return f"{seen.version}-{zlib.crc32(repr(tables).encode())}"


def _tables(
    event: Event, round: Round, earned: list[list[float]], live: Mapping[str, Any]
) -> Iterator[ShownTable]:
    is_secret = event.plan.format == "duplicate" and round.ended_at is None
    for number, (table, points) in enumerate(zip(round.tables, earned, strict=True), 1):
        result = table.result
        match, totals = (
            (result.match, result.totals) if result else (live[table.code].match, live[table.code].totals)
        )
        state = ("over" if match else "unplayed") if table.is_decided else "playing" if match else "waiting"
        sides = [
            Side(
                users=[table.seats[seat] for seat in side],
                total=totals[side[0]] if totals and not is_secret else None,
                points=max(points[seat] for seat in side) if points else None,
                is_absent=bool(result and set(side) & set(result.absent)),
            )
            for side in event.plan.rules.sides
        ]
        yield ShownTable(number, table, state, None if is_secret else match, sides)


def _spare(event: Event, members: Iterable[str]) -> list[str]:
    """Those who could take a player's place."""
    playing = {user for id in lineups.still_in(event) for user in event.entrants[id].users}
    return [user for user in members if user not in playing]


def _bracket(event: Event) -> list[list[tuple[Sequence[int | None], int | None]]]:
    """By round, each meeting with who came through it. Rounds still to come are there, and empty."""
    lines = lineups.bracket_lines(event)
    while len(lines[-1]) > 1:
        lines.append((None,) * (len(lines[-1]) // 2))
    return [list(zip(neighbours(line), through, strict=True)) for line, through in pairwise(lines)]


def _instant(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC)
