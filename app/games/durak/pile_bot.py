"""On a pile: lead low, beat cheaply, and give up only when nothing beats."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.engine import Card, Level, Sight, suit
from app.games.parts.beating import cost
from app.games.parts.trumps import trump_of


def cheapest(cards: Sequence[Card], sight: Sight[Any], level: Level, random: Random) -> Card:
    """The easy bot takes any of the three cheapest, but no trump while a plain card will do."""
    trump = trump_of(sight)
    plain = [card for card in cards if suit(card) != trump]
    ordered = sorted(plain or cards, key=lambda card: cost(card, trump))
    return random.choice(ordered[:3]) if level == "easy" else ordered[0]


def choose(sight: Sight[Any], level: Level, random: Random) -> str:
    moves = {move.split()[-1]: move for move in sight.legal if " " in move}
    return moves[cheapest(list(moves), sight, level, random)] if moves else sight.legal[0]
