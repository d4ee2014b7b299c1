"""When one card beats another."""

from app.engine import RANKS, Card, rank, suit


def height(card: Card) -> int:
    return RANKS.index(rank(card))


def beats(card: Card, other: Card, trump: str | None = None) -> bool:
    """By being higher in the same suit, or a trump against a plain card."""
    if suit(card) == suit(other):
        return height(card) > height(other)
    return suit(card) == trump


def cost(card: Card, trump: str | None = None) -> tuple[bool, int]:
    """A sort key, cheapest first: plain cards by rank, then trumps."""
    return suit(card) == trump, height(card)
