"""Where a colour could still make a five, and how far it has come there.

A *span* is five points in a line that could become a five: none has the opponent's stone and, where an
overline does not win, neither point beyond its ends has one's own. It is named by its first point.
"""

from typing import NamedTuple

from app.games.boards.renju.grid import Bits


class Spans(NamedTuple):
    """Those of one colour in one direction, by the number of stones in them."""

    step: int
    none: Bits
    one: Bits
    two: Bits
    three: Bits
    four: Bits
    five: Bits
    open: Bits  # those whose first four points would be a straight four

    def points(self, spans: Bits) -> Bits:
        return self.inner_points(spans) | spans << 4 * self.step

    def inner_points(self, spans: Bits) -> Bits:
        """The first four points of each."""
        pairs = spans | spans << self.step
        return pairs | pairs << 2 * self.step

    def shared_points(self, spans: Bits) -> Bits:
        """The points that lie in two of them or more."""
        once, twice = spans, 0
        for _ in range(4):
            spans <<= self.step
            twice |= once & spans
            once |= spans
        return twice

    def through(self, points: Bits) -> Bits:
        """Every first point of a span that would hold one of these."""
        pairs = points | points >> self.step
        return pairs | pairs >> 2 * self.step | points >> 4 * self.step


def spans_of(own: Bits, empty: Bits, step: int, *, exact: bool) -> Spans:
    free = own | empty
    pairs = free & free >> step
    spans = pairs & pairs >> 2 * step & free >> 4 * step
    if exact:
        spans &= ~(own << step | own >> 5 * step)
    # Two full adders count the stones of all spans at once, as three binary digits.
    ones, first_carry = _add(own, own >> step, own >> 2 * step)
    ones, second_carry = _add(ones, own >> 3 * step, own >> 4 * step)
    twos, fours = spans & (first_carry ^ second_carry), spans & first_carry & second_carry
    few, even = spans ^ twos ^ fours, ~ones
    is_open = spans & (spans & empty) << step & empty >> 4 * step
    return Spans(step, few & even, few & ones, twos & even, twos & ones, fours & even, fours & ones, is_open)


def _add(first: Bits, second: Bits, third: Bits) -> tuple[Bits, Bits]:
    partial = first ^ second
    return partial ^ third, first & second | partial & third
