"""Win each trick with the cheapest card that will, and lead what the open cards cannot beat."""

from random import Random

from app.engine import Card, Level, Sight, deck
from app.games.durak.armenian.rules import TricksOptions
from app.games.durak.pile_bot import cheapest
from app.games.parts.beating import beats, cost
from app.games.parts.trumps import trump_of


def choose(sight: Sight[TricksOptions], level: Level, random: Random) -> str:
    cards, trick, trump = sight.args("play"), sight.cards("trick"), trump_of(sight)
    if trick:
        winning = [card for card in cards if beats(card, trick[0], trump)]
        return f"play {cheapest(winning or cards, sight, level, random)}"
    if level == "easy":
        return f"play {cheapest(cards, sight, level, random)}"
    row = sight.cards("row")
    gone = {card for event in sight.moved("trick") for card in event["cards"]}
    unseen = [card for card in deck(36) if card not in gone and card not in cards]

    def risk(card: Card) -> tuple[bool, bool, bool, tuple[bool, int]]:
        by_row, by_hand = (any(beats(other, card, trump) for other in others) for others in (row, unseen))
        return by_row, by_hand, card not in row, cost(card, trump)

    return f"play {min(cards, key=risk)}"
