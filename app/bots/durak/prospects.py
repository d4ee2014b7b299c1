"""Who is likely to be the fool, judged from the hands between two bouts.

One card early in a deal changes the odds by a percent or two, which the luck of whole playouts would drown.
"""

import math
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

from app.bots.durak.policy import ONE_SUIT, ranks_of
from app.bots.durak.world import DurakWorld
from app.bots.masks import Mask, each
from app.bots.weights import Traits, Weights, load_weights, weigh

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
STAGES = (0, 4, 10, 17)  # the most cards in the stock at each stage of a deal but the first
SUIT_SHIFTS = (0, 13, 26, 39)
FULL_HAND = 6


def table_of(world: DurakWorld) -> str:
    if len(world.in_play) == 2:
        return "two-with-transfer" if world.rules.transfers else "two"
    return "teams" if world.rules.options.teams else "many"


def stage_of(world: DurakWorld) -> int:
    return bisect_left(STAGES, len(world.stock))


def suit_traits(own: Mask, others: Mask, is_trump: bool) -> Traits:
    """Of a hand's cards of one suit, moved to the lowest bits. `others` are those in play elsewhere."""
    heights = [_height(card) for card in each(own)]
    above = [(others & -card).bit_count() for card in each(own)]
    if is_trump:
        return {
            "trumps": len(heights),
            "trumps_root": math.sqrt(len(heights)),
            "trump_height": sum(height**2 for height in heights),
            "top_trumps": above.count(0),
        }
    return {
        "plain_height": sum(height**2 for height in heights),
        "suit_height": max(heights, default=0),
        "beatable": sum(above) / (others.bit_count() + 1),
        "top_cards": above.count(0),
    }


def shape_traits(size: int, plain_ranks: Mask, attacks: bool, defends: bool) -> Traits:
    return {
        "in_play": 1,
        "attacker": attacks,
        "defender": defends,
        "cards": size,
        "cards_root": math.sqrt(size),
        "picked_up": max(0, size - FULL_HAND),
        "plain_ranks": plain_ranks.bit_count(),
        "rank_height": sum(map(_height, each(plain_ranks))),
    }


def _height(card: Mask) -> float:
    """From 0 for a six or less to 1 for an ace."""
    return max(0, card.bit_length() - 5) / 8


class Judge:
    """Weighs hands at one stage of one kind of table."""

    def __init__(self, weights: Weights) -> None:
        self._suit = lru_cache(1 << 14)(lambda *suit: weigh(suit_traits(*suit), weights))
        self._shape = lru_cache(1 << 12)(lambda *shape: weigh(shape_traits(*shape), weights))

    def strength(self, world: DurakWorld, seat: int, live: Mask) -> float:
        hand, trumps, roles = world.hands[seat], world.rules.trumps, world.roles
        others = live ^ hand
        strength = self._shape(
            hand.bit_count(), ranks_of(hand & ~trumps), seat == roles.attacker, seat == roles.defender
        )
        for shift in SUIT_SHIFTS:
            if own := hand >> shift & ONE_SUIT:
                strength += self._suit(own, others >> shift & ONE_SUIT, trumps >> shift & 1)
        return strength


@cache
def _judges() -> dict[str, list[Judge]]:
    return {table: list(map(Judge, stages)) for table, stages in load_weights(WEIGHTS_FILE).items()}


def fool_chance(world: DurakWorld, seat: int) -> float:
    """Of the seat's side, in a deal that is not over."""
    judge, sides = _judges()[table_of(world)][stage_of(world)], len(world.rules.sides)
    live = sum(world.hands) + sum(world.stock)
    odds: dict[int, float] = {}
    for other in world.in_play:
        odds[other % sides] = odds.get(other % sides, 1) * math.exp(-judge.strength(world, other, live))
    return odds.get(seat % sides, 0) / sum(odds.values())
