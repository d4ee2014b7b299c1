"""Part with a card of the shortest suit, or one that is not of the named suit."""

from random import Random

from app.engine import Card, Level, Sight, of_suit, suit
from app.games.family.eroshki.rules import EroshkiOptions

# How often the easy bot parts with any card at all.
EASY_WHIMS = 0.25


def choose(sight: Sight[EroshkiOptions], level: Level, random: Random) -> str:
    if sight.args("draw") or sight.args("grab") or (level == "easy" and random.random() < EASY_WHIMS):
        return random.choice(sight.legal)
    named, hand = sight.options.suit, sight.hand

    def worth(card: Card) -> int:
        return len(of_suit(hand, suit(card))) if named == "any" else suit(card) == named

    return min(sight.legal, key=lambda move: (worth(move.split()[-1]), random.random()))
