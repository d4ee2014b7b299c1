"""Card play for the bots of games in which every trick is alike."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.engine import Card, Level, Sight
from app.games.parts.beating import height
from app.games.parts.trumps import trump_of
from app.games.tricks.ranking import Ranking
from app.games.tricks.reading import Reading


def plain_reading(sight: Sight[Any], level: Level, pack: Sequence[Card]) -> Reading:
    return Reading(sight, level, Ranking(trump_of(sight)), pack)


def lowest(sight: Sight[Any], cards: Sequence[Card]) -> Card:
    """The card to part with: the lowest plain one, if there is any."""
    return min(cards, key=Ranking(trump_of(sight)).strength)


def careless(level: Level, random: Random, *, share: float = 0.4) -> bool:
    """Whether to play this card without thought, as the easy bot often does."""
    return level == "easy" and random.random() < share


def try_to_take(turn: Reading) -> Card:
    """Lead the highest card; head a trick with the cheapest card that will hold it, or play the lowest."""
    if turn.trick:
        return (turn.sure(turn.taking) or turn.taking or turn.cards)[0]
    return max(turn.sure(turn.cards) or turn.ranking.plain(turn.cards) or turn.cards, key=height)


def race_card(sight: Sight[Any], level: Level, random: Random, pack: Sequence[Card]) -> Card:
    turn = plain_reading(sight, level, pack)
    if careless(level, random):
        return random.choice(turn.ranking.plain(turn.cards) or turn.cards)
    return try_to_take(turn)
