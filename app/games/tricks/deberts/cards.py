"""How the cards rank, and what they are worth."""

from app.engine import Card, rank, suit
from app.games.tricks.ranking import Ranking

PLAIN_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
TRUMP_POINTS = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}
LAST_TRICK = 10


def ranking_with(trump: str | None) -> Ranking:
    # In every suit a card that is worth more is also stronger.
    return Ranking(trump, "".join(PLAIN_POINTS), "".join(TRUMP_POINTS))


def points(card: Card, trump: str | None) -> int:
    return (TRUMP_POINTS if suit(card) == trump else PLAIN_POINTS)[rank(card)]
