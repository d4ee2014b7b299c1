"""What cards count as, and which of them add up to a number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from app.engine import Card, deck, rank

# By card: no value, one, or a lower and a higher.
Values: TypeAlias = Mapping[Card, tuple[int, ...]]

_NUMBERS = "A23456789T"
PLAIN: Values = {card: (_NUMBERS.index(rank(card)) + 1,) if rank(card) in _NUMBERS else () for card in deck()}


class Use(NamedTuple):
    """A card, counted as one of its values."""

    card: Card
    value: int
    high: bool

    def step(self, verb: str, *more: int) -> str:
        return " ".join([verb, self.card, *map(str, more), *["high"] * self.high])


def uses(cards: Iterable[Card], values: Values) -> list[Use]:
    return [Use(card, value, bool(high)) for card in cards for high, value in enumerate(values[card])]


def can_meet(number: int, cards: Iterable[Card], values: Values) -> bool:
    """Whether some of the cards add up to exactly this number. Nought takes none."""
    sums = {0}
    for card in cards:
        sums |= {total + value for total in sums for value in values[card] if total + value <= number}
    return number in sums


def groups(number: int, cards: Sequence[Card], values: Values) -> Iterator[tuple[Use, ...]]:
    """Every set of the cards that adds up to the number, those with the earlier cards first."""
    if number == 0:
        yield ()
    elif can_meet(number, cards, values):
        for after, card in enumerate(cards, 1):
            for use in uses([card], values):
                yield from ((use, *rest) for rest in groups(number - use.value, cards[after:], values))
