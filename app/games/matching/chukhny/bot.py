"""Cover when it can, and lead from the rank of which it holds more than it is likely to cover with."""

from random import Random

from app.engine import Card, Level, Sight, deck, rank
from app.engine.cards.pack import ranks_of
from app.games.matching.chukhny.rules import ChukhnyOptions
from app.games.parts.ranks import step, tally


def choose(sight: Sight[ChukhnyOptions], level: Level, random: Random) -> str:
    if level == "easy" or sight.count("pile"):
        return random.choice(sight.legal)
    # A lead comes only when the stock is gone, so the others hold all that has not left the game.
    gone = [card for event in sight.moved("discard") for card in event["cards"]]
    held = tally(sight.hand)
    theirs = tally(deck(sight.options.deck)) - tally(gone) - held

    def surplus(card: Card) -> tuple[int, float]:
        below = step(rank(card), -1, ranks_of(sight.options.deck))
        return held[rank(card)] - theirs[below], random.random()

    return f"play {max(sight.hand, key=surplus)}"
