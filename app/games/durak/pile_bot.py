"""On a pile: lead low, beat cheaply, and give up only when nothing beats."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.engine import Card, Level, Sight
from app.games.parts.beating import cost
from app.games.parts.trumps import trump_of


def cheapest(cards: Sequence[Card], sight: Sight[Any], level: Level, random: Random) -> Card:
    """The easy bot takes any of the three cheapest."""
    ordered = sorted(cards, key=lambda card: cost(card, trump_of(sight)))
    return random.choice(ordered[:3]) if level == "easy" else ordered[0]


def choose(sight: Sight[Any], level: Level, random: Random) -> str:
    moves = {move.split()[-1]: move for move in sight.legal if " " in move}
    return moves[cheapest(list(moves), sight, level, random)] if moves else sight.legal[0]
