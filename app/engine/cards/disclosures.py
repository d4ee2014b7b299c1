"""A game's list of the messages that may name a card which the reader has not seen.

Nothing reads it during play. The test kit does, and fails on any other message that names such a card.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from app.engine.cards.pack import Card, rank
from app.engine.facts import Fact


def one_card(cards: Sequence[Card]) -> bool:
    return len(cards) == 1


def one_rank(cards: Sequence[Card]) -> bool:
    return len(set(map(rank, cards))) == 1


class Shows(NamedTuple):
    """The rules have these cards shown. Whoever reads the message knows them from then on."""

    source: str  # a message's id
    which: Callable[[Sequence[Card]], bool] = one_card  # must hold of all the cards that it names


class Mentions(NamedTuple):
    """A card is spoken of, as in a question, and nobody learns from that where it is."""

    source: str | type[Fact]
    which: Callable[[Sequence[Card]], bool] = one_card


Disclosure: TypeAlias = Shows | Mentions
