"""How a hand is sorted for its owner."""

from collections.abc import Mapping
from functools import cache
from typing import TypeAlias

from app.engine.cards.pack import JOKERS, RANKS, Card

Order: TypeAlias = Mapping[Card, int]

# Trumps first, then colours in turn.
_SUITS_AFTER = {None: "CDSH", "C": "CDSH", "D": "DSHC", "S": "SHCD", "H": "HCDS"}


def _numbered(cards: list[Card]) -> Order:
    return {card: position for position, card in enumerate(dict.fromkeys([*cards, *JOKERS]))}


@cache
def by_suit(
    trump: str | None = None, ranks: str = RANKS, trump_ranks: str = "", first: tuple[Card, ...] = ()
) -> Order:
    """Suits together. Ranks are given weakest first; `first` are cards that stand before any suit."""
    suits = [(s, trump_ranks if trump_ranks and s == trump else ranks) for s in _SUITS_AFTER[trump]]
    return _numbered([*first, *(r + s for s, order in suits for r in order)])


@cache
def by_rank(trump: str | None = None, ranks: str = RANKS) -> Order:
    """Ranks together, weakest first, with the trumps apart at the end."""
    plain = [r + s for r in ranks for s in _SUITS_AFTER[trump] if s != trump]
    return _numbered([*plain, *(r + trump for r in ranks if trump)])
