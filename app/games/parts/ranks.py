"""What games ask about a card's rank."""

from collections import Counter
from collections.abc import Iterable

from app.engine import RANKS, Card, rank

_COURT_PIPS = {"A": 11, "K": 4, "Q": 3, "J": 2, "T": 10}


def pips(card: Card) -> int:
    """The usual count: ace 11, king 4, queen 3, jack 2, and the rest their face value."""
    return _COURT_PIPS.get(rank(card)) or int(rank(card))


def full_pips(card: Card) -> int:
    """The other usual count, in which a king, a queen and a jack are 10 each."""
    return 10 if rank(card) in "JQK" else pips(card)


def step(start: str, by: int = 1, ranks: str = RANKS) -> str:
    """The rank so many steps up, in a ring where the lowest follows the ace."""
    return ranks[(ranks.index(start) + by) % len(ranks)]


def tally(cards: Iterable[Card]) -> Counter[str]:
    return Counter(map(rank, cards))


def fours(cards: Iterable[Card]) -> list[str]:
    """The ranks of which all four cards are here."""
    return [kind for kind, count in tally(cards).items() if count == 4]
