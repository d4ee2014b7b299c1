"""Bid the aces and the high trumps; take tricks until the bid is made, and then duck."""

from random import Random

from app.engine import Card, Level, Sight, deck, rank, suit
from app.games.parts.beating import height
from app.games.parts.trumps import trump_of
from app.games.tricks.reading import Reading
from app.games.tricks.tactics import careless, plain_reading, try_to_take
from app.games.tricks.up_and_down.rules import Shortfalls, UpAndDownOptions

# The chance that a card takes a trick, in a long hand.
PLAIN_CHANCE = {"A": 1.0, "K": 0.6, "Q": 0.25}
LOW_TRUMP_CHANCE = 0.45


def choose(sight: Sight[UpAndDownOptions], level: Level, random: Random) -> str:
    if sight.args("bid"):
        return f"bid {round(sum(_chance(card, sight, level) for card in sight.hand))}"
    turn = plain_reading(sight, level, deck(52))
    if careless(level, random):
        return f"play {random.choice(turn.cards)}"
    needed = sight.require(Shortfalls).by_seat[sight.seat]
    return f"play {try_to_take(turn) if needed > 0 else _duck(turn)}"


def _chance(card: Card, sight: Sight[UpAndDownOptions], level: Level) -> float:
    is_trump = suit(card) == trump_of(sight)
    if is_trump and rank(card) in "JQKA":
        return 1
    if level == "easy":
        return rank(card) == "A"
    if is_trump:
        return LOW_TRUMP_CHANCE * 4 / sight.players
    # In a short hand a high card is often trumped, or its suit is never led.
    return PLAIN_CHANCE.get(rank(card), 0) * min(1, 0.4 + len(sight.hand) / 10)


def _duck(turn: Reading) -> Card:
    if not turn.trick:
        return min(turn.ranking.plain(turn.cards) or turn.cards, key=height)
    if turn.losing:
        return turn.losing[-1]
    return turn.cards[0] if turn.rivals_to_come else turn.cards[-1]
