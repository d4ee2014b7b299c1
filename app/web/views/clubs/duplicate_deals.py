"""One duplicate deal as each table played it, read from the stored events with no rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from app.clubs.model import scoring
from app.clubs.model.state import Event, Round, Table
from app.core.slices import in_slices
from app.engine.json_types import Json
from app.store.matches.history import StoredDeal
from app.texts import Reader
from app.texts.bot_names import bot_name


class AtATable(NamedTuple):
    number: int
    match: str | None  # None if the table did not finish this deal
    names: list[str]  # by seat
    bidding: list[tuple[int | None, str]]  # what was said before the first card, and by which seat
    notes: list[str]
    scores: tuple[int, ...] | None
    points: list[float]


class Compared(NamedTuple):
    number: int
    dealer: int | None
    hands: list[list[str]]  # by seat, as they were dealt
    tables: list[AtATable]


async def compared(
    event: Event,
    round: Round,
    deal: int,
    stored: Mapping[str, StoredDeal],
    names: Mapping[str, str],
    language: str,
) -> Compared:
    found = Compared(deal, None, [], [])
    earned = scoring.deal_points(event.plan, round, deal - 1)
    async for number, (table, points) in in_slices(enumerate(zip(round.tables, earned, strict=True), 1)):
        result = table.result
        match = result.match if result and deal <= len(result.deals) and result.match in stored else None
        seats = _names(table, names, Reader(language), stored[match].first_bot if match else None)
        if not (result and match):
            found.tables.append(AtATable(number, None, seats, [], [], None, points))
            continue
        t, events = Reader(language, event.plan.rules.game, seats), orjson.loads(stored[match].events)
        zones = stored[match].opening["layout"]["zones"]
        notes = [t.read(note) for each in events if each["event"] == "row" for note in each["row"]["notes"]]
        bidding = [
            (each.get("seat"), t.read(each["text"]))
            for each in _before_play(events, zones)
            if each["event"] == "say"
        ]
        found.tables.append(AtATable(number, match, seats, bidding, notes, result.deals[deal - 1], points))
        if not found.hands:
            found = found._replace(dealer=events[0]["dealer"], hands=_hands_as_dealt(events, zones))
    return found


def _names(table: Table, names: Mapping[str, str], t: Reader, first_bot: int | None) -> list[str]:
    return [
        names.get(user) or t("person.deleted")
        if user
        else bot_name(t, seat, len(table.seats), first=first_bot)
        for seat, user in enumerate(table.seats)
    ]


def _before_play(events: list[Json], zones: list[Json]) -> list[Json]:
    tricks = {zone["id"] for zone in zones if zone["kind"] == "trick"}
    first_card = next((at for at, each in enumerate(events) if each.get("to") in tricks), len(events))
    return events[:first_card]


def _hands_as_dealt(events: list[Json], zones: list[Json]) -> list[list[str]]:
    """Before anybody's first move, so that they are the same at every table."""
    lying: dict[str, Any] = {}
    for each in events:
        if each["event"] == "act":
            break
        lying |= each.get("zones", {})
    return [lying[zone["id"]]["cards"] for zone in zones if zone["kind"] == "hand"]
