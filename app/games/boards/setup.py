"""Stones that stand on the board before the first move, as the option `position` writes them."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, Colour, Geometry, Point

LONGEST_SETUP = 1400  # a stone on every point of the largest board

_COLOURS: dict[str, Colour] = {"black": BLACK, "white": WHITE}
_LONGEST_QUOTE = 20


class Setup(NamedTuple):
    black: tuple[Point, ...] = ()
    white: tuple[Point, ...] = ()
    to_move: Colour = BLACK


def read_setup(text: str, geometry: Geometry) -> Setup:
    """From `black d4 q16; white c3; white to move`. Any part may be left out, and Black moves by default."""
    stones: dict[Point, Colour] = {}
    to_move = BLACK
    for part in filter(str.strip, text.lower().replace(",", " ").split(";")):
        name, *words = part.split()
        if name not in _COLOURS:
            raise Refused(Msg("setup.unreadable", name=name[:_LONGEST_QUOTE]))
        if words == ["to", "move"]:
            to_move = _COLOURS[name]
            continue
        for point in words:
            if point not in geometry.index:
                raise Refused(Msg("setup.no-such-point", name=point[:_LONGEST_QUOTE]))
            if point in stones:
                raise Refused(Msg("setup.twice", name=point))
            stones[point] = _COLOURS[name]
    black, white = (tuple(point for point in stones if stones[point] == own) for own in (BLACK, WHITE))
    return Setup(black, white, to_move)


def write_setup(setup: Setup) -> str:
    """An empty board with Black to move is the empty text."""
    parts = [_stones("black", setup.black), _stones("white", setup.white)]
    parts.append("white to move" if setup.to_move == WHITE else "")
    return "; ".join(filter(None, parts))


def _stones(name: str, points: Iterable[Point]) -> str:
    listed = " ".join(points)
    return f"{name} {listed}" if listed else ""
