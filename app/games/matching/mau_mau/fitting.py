"""Which cards go on the top card, and which suits they may name."""

from collections.abc import Sequence

from app.engine import SUITS, Card, rank, suit
from app.games.matching.mau_mau.options import MauOptions


def fits(card: Card, top: Card, named: str | None, options: MauOptions) -> bool:
    goes_on_anything = options.is_wild(card) or (options.free_nine and rank(card) == "9")
    return goes_on_anything or follows(card, top, named, options)


def follows(card: Card, top: Card, named: str | None, options: MauOptions) -> bool:
    """Whether the card fits by its suit or its rank, and not by a power of its own."""
    if named:
        return suit(card) == named
    if is_open(top, options) or suit(card) == suit(top):
        return True
    return rank(card) == rank(top) and matches_by_rank(top, options)


def is_open(top: Card, options: MauOptions) -> bool:
    return options.open_six and rank(top) == "6"


def matches_by_rank(top: Card, options: MauOptions) -> bool:
    return options.match == "both" or rank(top) == "6"


def answers(card: Card, top: Card, options: MauOptions) -> bool:
    """Whether the card passes on the top card's penalty."""
    return rank(card) == rank(top) and options.penalty(card) > 0


def suits_to_name(card: Card, top: Card | None, options: MauOptions) -> Sequence[str]:
    if top and options.is_english_ace(top) and suit(card) == suit(top):
        return [other for other in SUITS if other != suit(top)]
    return SUITS if options.is_wild(card) else ()


def call_for(card: Card, options: MauOptions) -> str:
    """The right call after this card."""
    if options.call == "one":
        return "call"
    return "call may-may" if rank(card) == "J" else "call may"
