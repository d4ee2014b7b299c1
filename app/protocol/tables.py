"""Rooms that the site runs: events' tables and the daily deal. These fields are stored: only add to them."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Direction(Struct, frozen=True):
    """All that an organiser has ordered at a table so far, so that a room may be told it twice, or late."""

    added_seconds: int = 0
    replacements: tuple[tuple[int, str, str], ...] = ()  # a seat, who left it, and who took it
    closed: bool = False

    def follows(self, earlier: "Direction") -> bool:
        """Orders only ever add up, so this tells a late copy of older ones from news."""
        return self.added_seconds >= earlier.added_seconds and len(self.replacements) >= len(
            earlier.replacements
        )

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


class EventTable(Struct, frozen=True, kw_only=True):
    """How a room that is an event's table differs from any other. It has no owner, and plays one match."""

    event: str
    round: int  # from 1
    number: int  # from 1
    starts_by: float  # whoever has not come by then is a no-show
    bots_replace_no_shows: bool = False  # rather than their sides forfeiting
    deal_limit: int | None = None
    # At a duplicate table: the first dealer. Its seed is the round's, and only its players may look on.
    duplicate_dealer: int | None = None
    direction: Direction = Direction()  # as far as the room has carried it out
    closing: bool = False  # ended before it began, and closes once it has heard who has come
    no_shows: tuple[int, ...] = ()  # seats
    latecomers: tuple[tuple[int, str], ...] = ()  # a seat that a bot keeps, and for whom

    @property
    def is_duplicate(self) -> bool:
        return self.duplicate_dealer is not None

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


class TableResult(Struct, frozen=True, kw_only=True):
    match: str | None = None  # None if the table never began
    # By seat, how many sides did better; None for a seat that scores nothing. Empty if none scores.
    ranks: tuple[int | None, ...] = ()
    absent: tuple[int, ...] = ()  # the seats whose people did not come, or went away
    totals: tuple[int, ...] = ()
    deals: tuple[tuple[int, ...], ...] = ()  # at a duplicate table, the scores of each finished deal
    lowest_wins: bool = False
    closed: bool = False  # the organiser ended it

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


class DailyTable(Struct, frozen=True, kw_only=True):
    """How a room that is somebody's try at the daily deal differs from any other. It plays one match."""

    day: str  # as in 2031-05-17
    deals: int
    dealer: int  # the first
    closes_at: float  # until then others may still be playing these cards
    closed: bool = False  # it is not to be played, or played on

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)
