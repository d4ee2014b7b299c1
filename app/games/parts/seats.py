"""Going round a table at which some seats are out."""

from collections.abc import Container, Sequence
from typing import Any

from app.engine import Sight


def round_from(first: int, players: int, among: Container[int]) -> list[int]:
    """The seats among these, clockwise, starting at `first` itself."""
    return [seat for step in range(players) if (seat := (first + step) % players) in among]


def next_among(seat: int, players: int, among: Container[int]) -> int:
    """The nearest of these seats on the left; the seat itself if it is the only one."""
    return round_from(seat + 1, players, among)[0]


def seats_with(value: object, values: Sequence[object]) -> list[int]:
    """The seats whose figure is this one: `seats_with(max(tricks), tricks)`."""
    return [seat for seat, own in enumerate(values) if own == value]


def partnerships(players: int) -> list[list[int]]:
    """Even seats against odd seats."""
    return [list(range(0, players, 2)), list(range(1, players, 2))]


def next_holding(sight: Sight[Any]) -> int:
    """For a bot: the nearest seat on its left that has cards."""
    holding = [seat for seat in range(sight.players) if sight.count("hand", seat)]
    return next_among(sight.seat, sight.players, holding)
