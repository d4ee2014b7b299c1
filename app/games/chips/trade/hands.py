"""What three cards are worth."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from app.engine import SUITS, Card, Msg, of_suit, rank
from app.games.parts.beating import height
from app.games.parts.ranks import full_pips


class Shape(IntEnum):
    NOTHING = 0
    TWO = 1
    POINT = 2
    SEQUENCE = 3
    TRICON = 4


class Worth(NamedTuple):
    """The better hand compares as greater."""

    shape: Shape
    size: int


def longest_suit(cards: Sequence[Card]) -> list[Card]:
    return max((of_suit(cards, suit) for suit in SUITS), key=len)


def worth(cards: Sequence[Card]) -> Worth:
    low, _, high = sorted(map(height, cards))
    suited = longest_suit(cards)
    if low == high:
        return Worth(Shape.TRICON, high)
    if len(suited) == 1:
        return Worth(Shape.NOTHING, max(map(full_pips, cards)))
    if len(suited) == 3 and high - low == 2:
        return Worth(Shape.SEQUENCE, high)
    return Worth(Shape.POINT if len(suited) == 3 else Shape.TWO, sum(map(full_pips, suited)))


def named(cards: Sequence[Card]) -> Msg:
    shape, size = worth(cards)
    figure = {"rank": rank(max(cards, key=height))} if shape >= Shape.SEQUENCE else {"count": size}
    return Msg(f"shape.{shape.name.lower()}", **figure)
