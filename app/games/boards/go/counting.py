"""The count at the end of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine import Msg
from app.engine.boards import BLACK, WHITE, Colour, other
from app.games.boards.go.board import Board
from app.games.boards.go.grid import Points
from app.games.boards.go.options import GoOptions


class Count(NamedTuple):
    territory: Mapping[Colour, Points]
    terms: Mapping[Colour, Mapping[str, float]]  # what each colour's total is made of, by name

    def total(self, colour: Colour) -> float:
        return plain(sum(self.terms[colour].values()))

    def lead(self, colour: Colour) -> float:
        return plain(self.total(colour) - self.total(other(colour)))

    @property
    def winner(self) -> Colour | None:
        return next((colour for colour in (BLACK, WHITE) if self.lead(colour) > 0), None)

    def line(self, colour: Colour) -> Msg:
        """As in "Territory 20 + prisoners 3 + komi 6.5 = 29.5"."""
        terms = dict(self.terms[colour])
        line = Msg("count.territory", points=terms.pop("territory"))
        for name, points in terms.items():
            term = Msg(f"term.{name}", points=abs(points))
            line = Msg("count.minus" if points < 0 else "count.plus", before=line, term=term)
        return Msg("count.equals", terms=line, points=self.total(colour))

    def items(self, colour: Colour) -> list[Msg]:
        terms = [Msg(f"item.{name}", points=points) for name, points in self.terms[colour].items()]
        return [*terms, Msg("item.total", points=self.total(colour))]


def count(options: GoOptions, board: Board, dead: Points, prisoners: Mapping[Colour, int]) -> Count:
    """`prisoners` are those that each colour took in play."""
    cleared = board.without(dead)
    territory = {colour: cleared.territory(colour) for colour in (BLACK, WHITE)}
    terms: dict[Colour, dict[str, float]] = {}
    for colour, points in territory.items():
        terms[colour] = {"territory": points.bit_count()}
        if options.counting == "chinese":
            terms[colour]["stones"] = cleared.stones(colour).bit_count()
        else:
            terms[colour]["prisoners"] = prisoners[colour] + (dead & board.stones(other(colour))).bit_count()
    if options.komi:
        terms[WHITE]["komi"] = plain(options.komi)
    if options.handicap and options.counting == "chinese":
        terms[WHITE]["handicap"] = options.handicap
    return Count(territory, terms)


def plain(points: float) -> float:
    """A whole number as an `int`, which is written with no fraction."""
    return int(points) if points % 1 == 0 else points
