"""Sets of cards as the bits of a number: suit after suit, each with its ranks ascending."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from app.engine import RANKS, SUITS, Card, deck, of_rank, of_suit

Mask: TypeAlias = int

BIT: dict[Card, Mask] = {card: 1 << position for position, card in enumerate(deck())}
NAME: dict[Mask, Card] = {bit: card for card, bit in BIT.items()}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(BIT[card] for card in set(cards))


PACK = mask_of(deck())
SUIT = {suit: mask_of(of_suit(deck(), suit)) for suit in SUITS}
RANK = {rank: mask_of(of_rank(deck(), rank)) for rank in RANKS}
SUIT_MASKS = tuple(SUIT.values())
SUIT_OF = {bit: SUIT[card[1]] for card, bit in BIT.items()}
RANK_OF = {bit: RANK[card[0]] for card, bit in BIT.items()}
HEIGHT = {bit: RANKS.index(card[0]) for card, bit in BIT.items()}


def each(cards: Mask) -> list[Mask]:
    singles = []
    while cards:
        singles.append(card := cards & -cards)
        cards ^= card
    return singles


def names(cards: Mask) -> list[Card]:
    return [NAME[card] for card in each(cards)]


def lowest(cards: Mask) -> Mask:
    """The lowest of some cards of one suit."""
    return cards & -cards


def highest(cards: Mask) -> Mask:
    """The highest of some cards of one suit."""
    return 1 << cards.bit_length() >> 1


@lru_cache(maxsize=1 << 14)
def by_rank(cards: Mask, trumps: Mask) -> tuple[Mask, ...]:
    """The lowest first, and trumps after all the others."""
    return tuple(sorted(each(cards), key=lambda card: (bool(card & trumps), HEIGHT[card])))
