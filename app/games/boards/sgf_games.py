"""What an SGF file says of one game of stones, before any rules have judged it."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, Colour, Geometry, Point
from app.games.boards.setup import Setup
from app.games.boards.sgf_results import read_result
from app.games.boards.sgf_trees import Node

LONGEST_QUOTE = 20
MOST_MOVES = 10_000

_MOVES: dict[str, Colour] = {"B": BLACK, "W": WHITE}
_SET_UPS: dict[str, Colour | None] = {"AE": None, "AB": BLACK, "AW": WHITE}
_PASSES = ("", "tt", "pass")
_PLAYERS: dict[str, Colour] = {"b": BLACK, "1": BLACK, "w": WHITE, "2": WHITE}


class Turn(NamedTuple):
    number: int
    colour: Colour
    point: Point | None  # none for a pass
    text: str  # as in the file
    comments: list[str]

    def fault(self, cause: Msg) -> Refused:
        return Refused(Msg("sgf.at-move", number=self.number, move=self.text, cause=cause))


class SavedGame:
    def __init__(self, nodes: Sequence[Node], geometry: Geometry) -> None:
        self.nodes = nodes
        self.geometry = geometry
        self.result = read_result(first_value(nodes, "RE"))
        self.comments: list[str] = []  # before the first move
        self.turns: list[Turn] = []
        self._stones: dict[Point, Colour | None] = {}
        self._late_set_up = False
        for node in nodes:
            self._read_set_up(node)
            for name in filter(_MOVES.__contains__, node):
                self._read_move(name, node[name])
            (self.turns[-1].comments if self.turns else self.comments).extend(node.get("C", ()))

    def value(self, name: str) -> str:
        return first_value(self.nodes, name)

    def setup(self) -> Setup:
        """The first move shows whose turn it is, whatever `PL` says."""
        stones = self._stones
        black, white = (tuple(point for point in stones if stones[point] == own) for own in (BLACK, WHITE))
        named = _PLAYERS.get(self.value("PL").lower()[:1], BLACK)
        return Setup(black, white, self.turns[0].colour if self.turns else named)

    def points(self, node: Node, name: str) -> Iterator[Point]:
        """A list of points, in which `aa:cc` is a rectangle."""
        for value in dict.fromkeys(filter(str.strip, node.get(name, ()))):
            corners = [self._place(corner) for corner in value.split(":", 1)]
            if not (corners[0] and corners[-1]):
                raise Refused(Msg("sgf.bad-point", name=_quoted(name, value)))
            (left, right), (top, bottom) = map(sorted, zip(corners[0], corners[-1], strict=True))
            for row in self.geometry.rows[top : bottom + 1]:
                yield from (column + row for column in self.geometry.columns[left : right + 1])

    def _read_set_up(self, node: Node) -> None:
        for name, colour in _SET_UPS.items():
            if not (points := list(self.points(node, name))):
                continue
            if not self.turns:
                self._stones |= dict.fromkeys(points, colour)
            elif colour:
                raise Refused(Msg("sgf.late-set-up", number=len(self.turns)))
            else:
                self._late_set_up = True  # harmless after the last move, where it lifts the dead stones

    def _read_move(self, name: str, values: Sequence[str]) -> None:
        if self._late_set_up:
            raise Refused(Msg("sgf.late-set-up", number=len(self.turns)))
        value = "][".join(values)
        place = self._place(value)
        point = self.geometry.columns[place[0]] + self.geometry.rows[place[1]] if place else None
        turn = Turn(len(self.turns) + 1, _MOVES[name], point, _quoted(name, value), [])
        if point is None and value.strip().lower() not in _PASSES:
            raise turn.fault(Msg("sgf.off-board"))
        if turn.number > MOST_MOVES:
            raise turn.fault(Msg("sgf.too-long", most=MOST_MOVES))
        self.turns.append(turn)

    def _place(self, value: str) -> tuple[int, int] | None:
        """The column and the row, from the top left."""
        letters, value = ascii_lowercase[: len(self.geometry.rows)], value.strip().lower()
        if len(value) != 2 or value[0] not in letters or value[1] not in letters:
            return None
        return letters.index(value[0]), letters.index(value[1])


def first_value(nodes: Sequence[Node], name: str) -> str:
    """Programs put a game's particulars in its first node, and sometimes in a later one."""
    return next((node[name][0].strip() for node in nodes if name in node), "")


def coordinates(geometry: Geometry, points: Sequence[Point]) -> list[str]:
    places = (divmod(geometry.index[point], len(geometry.columns)) for point in points)
    return [ascii_lowercase[column] + ascii_lowercase[row] for row, column in places]


def _quoted(name: str, value: str) -> str:
    return f"{name}[{' '.join(value[:LONGEST_QUOTE].split())}]"
