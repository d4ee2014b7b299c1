"""Take every trick it can, and part only with the lowest plain card."""

from random import Random

from app.engine import Level, Sight, deck, suit
from app.games.parts.trumps import trump_of
from app.games.tricks.kings.options import KingsOptions
from app.games.tricks.tactics import lowest, race_card


def choose(sight: Sight[KingsOptions], level: Level, random: Random) -> str:
    if cards := sight.args("give"):
        return f"give {lowest(sight, cards)}"
    if cards := sight.args("swap"):
        card = lowest(sight, cards)
        return "pass" if suit(card) == trump_of(sight) else f"swap {card}"
    return f"play {race_card(sight, level, random, deck(36))}"
