"""Discard the lowest plain card, lead a top trump or the highest plain card, and head a trick cheaply."""

from random import Random

from app.engine import Level, Sight, deck, rank
from app.games.tricks.tactics import careless, lowest, plain_reading
from app.games.tricks.three_leaves.rules import ThreeLeavesOptions


def choose(sight: Sight[ThreeLeavesOptions], level: Level, random: Random) -> str:
    if cards := sight.args("discard"):
        return f"discard {lowest(sight, cards)}"
    turn = plain_reading(sight, level, deck(36))
    if careless(level, random):
        return f"play {random.choice(turn.cards)}"
    if turn.trick:
        return f"play {(turn.taking or turn.cards)[0]}"
    top_trumps = [card for card in turn.ranking.trumps(turn.cards) if rank(card) in "KA"]
    return f"play {(top_trumps or turn.ranking.plain(turn.cards) or turn.cards)[-1]}"
