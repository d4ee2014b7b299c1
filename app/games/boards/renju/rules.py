"""Five in a row, from a free opening. The other openings are subclasses."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from app.engine import Fact, Msg
from app.engine.boards import BLACK, WHITE, BoardGame, Colour, Geometry, Point, Scene, Verb, other
from app.games.boards.renju.grid import Bit, Bits, grid_of
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.position import Position

STONES_BEFORE_PASSING = 5


class Stones(Fact, frozen=True):
    black: tuple[Point, ...]
    white: tuple[Point, ...]
    to_move: Colour  # the next stone's colour, which in an opening need not be its player's
    may_change_hands: bool  # the colours are not settled yet

    def position(self, options: RenjuOptions) -> Position:
        grid = grid_of(options.size)
        return Position(grid, options.rule, grid.bits(self.black), grid.bits(self.white))


class Renju(BoardGame[RenjuOptions]):
    id = "renju"
    verbs: ClassVar[Mapping[str, Verb]] = {
        "place": Verb(("point",)),
        "pass": Verb(confirm=True),
        "choose": Verb(("word",), numbered=False),
        "more": Verb(numbered=False),
        "swap": Verb(numbered=False),
        "keep": Verb(numbered=False),
        "ten": Verb(numbered=False),
        "suggest": Verb(("point",), numbered=False),
        "pick": Verb(("point",)),
    }
    squares: ClassVar[Sequence[int]] = ()  # the side of the central square for each of the first stones

    @classmethod
    def geometry(cls, options: RenjuOptions) -> Geometry:
        return grid_of(options.size).geometry

    def set_up(self) -> None:
        self.position, self.to_move = self.options.first_position()
        self.grid = self.position.grid
        self.last_stone: Bit = 0
        self.line: Bits = 0
        self.has_passed = False
        self._mark_forbidden()

    def moves(self, seat: int) -> Iterator[str]:
        points = self.position.empty
        if side := self._square():
            points &= self.grid.square(side)
        if self.to_move == BLACK:
            points &= ~sum(self.forbidden)
        yield from (f"place {name}" for name, point in self.grid.bit.items() if point & points)
        if self.position.stone_count >= STONES_BEFORE_PASSING:
            yield "pass"

    def on_place(self, seat: int, name: Point) -> None:
        colour, point = self.to_move, self.grid.bit[name]
        foul = self.position.foul(colour, point)
        self.position = self.position.with_stone(colour, point)
        self.last_stone, self.has_passed = point, False
        self.line = self.position.winning_line(colour)
        self.pass_turn()
        if self.line:
            self._end_play(colour, Msg("why.five" if self.line.bit_count() == 5 else "why.overline"))
        elif foul:
            self._end_play(other(colour), Msg(f"why.foul.{foul}"))
            self.forbidden = {point: foul}
        elif not self.position.empty:
            self._end_play(None, Msg("why.full"))
        else:
            self._mark_forbidden()

    def on_pass(self, seat: int) -> None:
        self.say(Msg("move.pass"), seat)
        self.pass_turn()
        if self.has_passed:
            self._end_play(None, Msg("why.passes"))
        self.last_stone, self.has_passed = 0, True

    def scene(self) -> Scene:
        names = self.grid.names
        pieces: dict[Point, str] = {
            name: colour for colour in (BLACK, WHITE) for name in names(self.position.stones(colour))
        }
        signs = {"last": names(self.last_stone), "line": names(self.line)}
        for point, foul in self.forbidden.items():
            signs.setdefault(f"forbidden.{foul}", []).append(self.grid.name[point])
        is_own_stone = self.seat_of(self.to_move) in self.waiting()
        return Scene(pieces, signs, placing=None if is_own_stone else self.to_move)

    def prompt(self, seat: int) -> Msg:
        if side := self._square():
            return Msg("prompt.square", side=side) if side > 1 else Msg("prompt.centre")
        if self.has_passed:
            return Msg("prompt.after-pass")
        if self.to_move == BLACK and self.forbidden:
            return Msg("prompt.mind-fouls")
        return Msg(f"prompt.place.{self.to_move}")

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg | None:
        if verb == "pass":
            return Msg("refusal.early-pass")
        if verb != "place":
            return None
        point = self.grid.bit[args[0]]
        if not point & self.position.empty:
            return Msg("refusal.occupied")
        if side := self._square():
            return Msg("refusal.square", side=side) if side > 1 else Msg("refusal.centre")
        return Msg(f"refusal.{self.forbidden[point]}")

    def facts(self) -> Iterator[Fact]:
        black, white = (tuple(self.grid.names(self.position.stones(colour))) for colour in (BLACK, WHITE))
        yield Stones(black, white, self.to_move, self.may_change_hands())

    def may_change_hands(self) -> bool:
        return False

    def _square(self) -> int | None:
        placed = self.position.stone_count
        return self.squares[placed] if placed < len(self.squares) else None

    def _mark_forbidden(self) -> None:
        """On White's turn too, since White plays for them. Where a foul loses, players find them unaided."""
        self.forbidden = self.position.forbidden(BLACK) if self.options.fouls == "refused" else {}

    def _end_play(self, winner: Colour | None, why: Msg) -> None:
        self.forbidden = {}
        self.finish(winner, why)
