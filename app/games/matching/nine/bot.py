"""Open the way for its own cards, and keep it shut for everybody else's."""

from random import Random

from app.engine import Card, Level, Sight, rank, suit
from app.games.matching.nine.rules import NINE, ROW, NineOptions


def choose(sight: Sight[NineOptions], level: Level, random: Random) -> str:
    cards, hand = sight.args("play"), sight.hand
    if level == "easy" or not cards:
        return random.choice(sight.legal)

    def merit(card: Card) -> tuple[int, int]:
        opened = _beyond(card)
        own = sum(other in hand for other in opened)
        return own, own - len(opened)

    return f"play {max(cards, key=merit)}"


def _beyond(card: Card) -> list[Card]:
    """The cards that cannot be played until this one has been."""
    place = ROW.index(rank(card))
    below = ROW[:place] if place <= NINE else ""
    above = ROW[place + 1 :] if place >= NINE else ""
    return [other + suit(card) for other in below + above]
