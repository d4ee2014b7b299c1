"""How a seat plays in the playouts: it rates each card by its traits, with weights fitted to self-play."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from math import dist
from operator import mul
from pathlib import Path

from app.bots.deberts.traits import CardTraits, Circumstances, cases, heft
from app.bots.deberts.world import DebertsWorld
from app.bots.masks import Mask
from app.bots.weights import Weights, load_weights

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
LOOSENESS = 5.0  # a real player makes a play that is rated so much lower e times less often
ODD_PLAY_CHANCE = 0.05


class Policy:
    """A card's rating is roughly what it brings in, in points of lead over the rivals."""

    def __init__(self, tables: Mapping[str, Sequence[Weights]]) -> None:
        self._rows = {
            table: [[column[trait] for column in columns] for trait in CardTraits._fields]
            for table, columns in tables.items()
        }
        self._weights = cache(self._blend)

    def card(self, world: DebertsWorld) -> Mask:
        legal = world.legal()
        if not legal & (legal - 1):
            return legal
        best, chosen = -math.inf, 0
        for cards, shift, holding, table, now in cases(world, legal):
            weights, weights_heft = self._weights(table, now)
            for card, traits, traits_heft in holding:
                if card & cards:
                    # The dot product, by the law of cosines: `dist` is ten times as quick as a sum.
                    apart = dist(traits, weights)
                    rating = traits_heft + weights_heft - apart * apart / 2
                    if rating > best:
                        best, chosen = rating, card << shift
        return chosen

    def ratings(self, world: DebertsWorld) -> dict[Mask, float]:
        return {
            card << shift: sum(map(mul, traits, self._weights(table, now)[0]))
            for cards, shift, holding, table, now in cases(world, world.legal())
            for card, traits, _ in holding
            if card & cards
        }

    def _blend(self, table: str, circumstances: Circumstances) -> tuple[tuple[float, ...], float]:
        weights = tuple(sum(map(mul, row, circumstances)) for row in self._rows[table])
        return weights, heft(weights)


POLICY = Policy(load_weights(WEIGHTS_FILE))
usual_card = POLICY.card


def play_likelihood(world: DebertsWorld, card: Mask) -> float:
    """The chance that a player with the hand of the seat on turn plays this card."""
    legal = world.legal()
    if legal == card:
        return 1
    if not legal & card:  # the exchange of the seven has changed the hand since
        return ODD_PLAY_CHANCE
    ratings = POLICY.ratings(world)
    return ODD_PLAY_CHANCE + 1 / sum(
        [math.exp((other - ratings[card]) / LOOSENESS) for other in ratings.values()]
    )
