"""How good a point or a position looks, without search."""

from collections import Counter
from collections.abc import Iterator

from app.engine.boards import BLACK, WHITE, Colour, other
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.position import Position
from app.games.boards.renju.spans import Spans

# What a point gets for each span through it that has one, two or three stones; then more if it is open.
# A lone four is worth little: it is answered at once, and is better kept for a winning attack.
BUILDING = (2, 7, 4, 5, 6, 0)
BLOCKING = (1, 5, 8, 3, 12, 20)
TWO_THREATS = 200  # for a stone that makes a four and a three, or two threes
AVERTED = 0.4  # the share of that for taking such a point from the opponent
EVEN_AT, COST_OF_FOULS = 10, 10  # what Black must be ahead by in an opening, to stand no worse


def point_values(position: Position, colour: Colour) -> Counter[Bit]:
    """What this colour's stone would be worth at each point that is in line with another."""
    values = Counter[Bit]()
    for side, weights, share in ((colour, BUILDING, 1), (other(colour), BLOCKING, AVERTED)):
        own = Counter[Bit]()
        for spans in position.spans(side):
            for points, weight in _weighted(spans, weights):
                for point in each(points & position.empty):
                    own[point] += weight
        for point in each(double_threats(position, side)):
            own[point] += round(TWO_THREATS * share)
        for point in position.forbidden(side):
            del own[point]
        values.update(own)
    return values


def double_threats(position: Position, colour: Colour) -> Bits:
    """Where a stone would make a three together with a four or another three, lawfully or not."""
    doubles = fours = threes = 0
    for spans in position.spans(colour):
        to_four, to_three = spans.points(spans.three), spans.inner_points(spans.two & spans.open)
        doubles |= to_three & (fours | threes) | to_four & threes
        fours |= to_four
        threes |= to_three
    return doubles & position.empty


def lead(position: Position, to_move: Colour) -> float:
    """How much better Black stands in an opening, where having the move is worth half a stone."""
    standing = _prospects(position, BLACK) - _prospects(position, WHITE)
    best = max(_gains(position, to_move), default=0)
    handicap = EVEN_AT + COST_OF_FOULS * position.can_foul(BLACK)
    return standing + (best if to_move == BLACK else -best) / 2 - handicap


def _gains(position: Position, colour: Colour) -> Iterator[int]:
    before = _prospects(position, colour) - _prospects(position, other(colour))
    for point, _ in point_values(position, colour).most_common(3):
        after = position.with_stone(colour, point)
        yield _prospects(after, colour) - _prospects(after, other(colour)) - before


def _prospects(position: Position, colour: Colour) -> int:
    return sum(
        weight * (counted.bit_count() + (counted & spans.open).bit_count())
        for spans in position.spans(colour)
        for counted, weight in ((spans.one, 1), (spans.two, 5), (spans.three, 15))
    )


def _weighted(spans: Spans, weights: tuple[int, ...]) -> Iterator[tuple[Bits, int]]:
    for stones, counted in enumerate((spans.one, spans.two, spans.three)):
        if counted:
            for place in range(5):
                yield counted << place * spans.step, weights[stones]
            for place in range(4):
                yield (counted & spans.open) << place * spans.step, weights[3 + stones]
