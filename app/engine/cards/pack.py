"""Cards are their names: a rank and a suit, as in `QS`."""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = ("XR", "XB")

_POSITIONS = {card: index for index, card in enumerate([*(r + s for s in SUITS for r in RANKS), *JOKERS])}


def rank(card: Card) -> str:
    return card[0]


def suit(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "DHR"


def of_suit(cards: Iterable[Card], wanted: str | None) -> list[Card]:
    return [card for card in cards if card[1] == wanted]


def of_rank(cards: Iterable[Card], wanted: str | None) -> list[Card]:
    return [card for card in cards if card[0] == wanted]


def ranks_of(size: int) -> str:
    """The ranks in a deck of this size, which always runs up to the ace."""
    return RANKS[-(size // 4) :]


def deck(size: int = 52, *, copies: int = 1, jokers: bool = False) -> list[Card]:
    cards = [r + s for s in SUITS for r in ranks_of(size)] + (list(JOKERS) if jokers else [])
    return [card for card in cards for _ in range(copies)]


def standard_order(cards: Iterable[Card]) -> list[Card]:
    """Suits CDHS, ranks ascending, jokers last. A game's own cards go by name."""
    return sorted(cards, key=lambda card: (_POSITIONS.get(card, len(_POSITIONS)), card))
