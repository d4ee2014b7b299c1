"""What an organiser asks for, checked and made into a `Plan`."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, BaseModel, Field

from app.clubs.model.state import DAY, Format, Plan, TableRules
from app.core.messages import Msg, Refused
from app.engine.options import describe
from app.games import find_game
from app.games.listing import Listing
from app.protocol.commands import HouseRules
from app.rooms.model.commands.rules import preview
from app.texts.typed import clean_title

USUAL_ROUNDS = 3
USUAL_PAUSE = 45
USUAL_DUPLICATE_DEALS = 4
MOST_ROUNDS = 30
MOST_DEALS = 32
LATE_BY = 60  # seconds by which a start may lie in the past, since clocks differ
AHEAD_BY = 366 * DAY


class EventRules(HouseRules):
    game: str = Field(max_length=100)


class NewEvent(BaseModel):
    name: str
    format: Format
    rules: EventRules = Field(description="With no `options`, the club's own for this game.")
    rounds: int | None = Field(
        None, ge=1, le=MOST_ROUNDS, description="A round robin and a knockout have as many as they need."
    )
    deals: int | None = Field(None, ge=1, le=MOST_DEALS, description="A round's number of them.")
    starts_at: AwareDatetime | None = Field(None, description="With none, an organiser starts it.")
    pause: float | None = Field(
        USUAL_PAUSE,
        ge=0,
        le=28 * DAY,
        description="Seconds between rounds. Whole days of them make a league.",
    )
    weekly: bool = False
    zone: str = Field("UTC", max_length=64, description="Whose clocks a weekly event or a league follows.")


def plan_of(asked: NewEvent, now: float) -> Plan:
    """Or `Refused` with the reason."""
    is_drawn = asked.format in ("round-robin", "knockout")
    pause = USUAL_PAUSE if asked.pause is None else asked.pause
    if asked.weekly and (asked.starts_at is None or pause >= DAY):
        raise Refused(Msg("event.weekly-league" if asked.starts_at else "event.weekly-needs-a-time"))
    deals = asked.deals or (USUAL_DUPLICATE_DEALS if asked.format == "duplicate" else None)
    return Plan(
        name=clean_title(asked.name),
        format=asked.format,
        rules=_table_rules(asked.rules, asked.format, deals),
        rounds=None if is_drawn else asked.rounds or USUAL_ROUNDS,
        deals=deals,
        pause=pause,
        starts_at=_start(asked.starts_at, now),
        zone=_zone(asked.zone),
        weekly=asked.weekly,
    )


def unfit_for(format: Format, listing: Listing, sides: Sequence[Sequence[int]]) -> Msg | None:
    """Why a game with these sides cannot be played in this format, if it cannot."""
    if format == "duplicate" and listing.duplicate is None:
        return Msg("event.not-for-duplicate")
    if len(sides) < 2 or (format != "social" and len({len(side) for side in sides}) > 1):
        return Msg("event.needs-equal-sides")
    return Msg("event.needs-two-sides") if len(sides) > 2 and format in ("round-robin", "knockout") else None


def _table_rules(rules: EventRules, format: Format, deals: int | None) -> TableRules:
    listing, options = find_game(rules.game), dict(rules.options)
    if deals and (own := describe(listing.options).get("deals")) and (own.default or "deals" in options):
        options["deals"] = min(deals, own.high)  # or the game's own number of them would end a match first
    if rules.totals and any(rules.totals):
        raise Refused(Msg("event.no-totals"))
    if format == "duplicate":
        options |= listing.duplicate or {}
    room = preview(rules.model_copy(update={"options": options}))
    sides = listing.resolve(len(room.seats), room.options).sides(len(room.seats))
    if reason := unfit_for(format, listing, sides):
        raise Refused(reason)
    return TableRules(
        game=room.game,
        players=len(room.seats),
        options=room.options,
        sides=tuple(map(tuple, sides)),
        clock=None if room.bank else room.clock or room.strict_clock,
        bank=room.bank,
        pace=room.pace,
        slow=room.slow,
    )


def _start(starts_at: datetime | None, now: float) -> float | None:
    if starts_at is None:
        return None
    if not now - LATE_BY <= (at := starts_at.timestamp()) <= now + AHEAD_BY:
        raise Refused(Msg("event.in-the-past" if at < now else "event.too-far-ahead"))
    return at


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        raise Refused(Msg("event.unknown-zone", name=name)) from None
