"""The trump suit, as games state it and bots read it."""

from typing import Any

from app.engine import Fact, Sight


class TrumpSuits(Fact, frozen=True):
    by_seat: tuple[str | None, ...]  # all the same, unless each seat has trumps of its own


def trump_of(sight: Sight[Any], seat: int | None = None) -> str | None:
    """The trump suit of a seat, by default the bot's own."""
    trumps = sight.fact(TrumpSuits)
    return trumps.by_seat[sight.seat if seat is None else seat] if trumps else None
