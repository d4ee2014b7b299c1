"""Show as soon as it may; until then keep two of a suit, or else a pair."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from app.engine import Card, Level, Sight, rank, suit
from app.games.chips.trade.rules import TradeOptions
from app.games.parts.ranks import full_pips


def choose(sight: Sight[TradeOptions], level: Level, random: Random) -> str | None:
    if "show" in sight.legal:
        return "show"
    if not sight.legal:
        return None
    careless = level == "easy" and random.random() < 0.4
    card = random.choice(sight.hand) if careless else _odd_card(sight.hand)
    if sight.args("give"):
        return f"give {card}"
    trades = [event for event in sight.events if event.get("verb") in ("buy", "barter")]
    turns = sum(trade["seat"] == sight.seat for trade in trades)
    return f"buy {card}" if turns % 2 else f"barter {card}"


def _odd_card(hand: Sequence[Card]) -> Card:
    def promise(two: tuple[Card, Card]) -> tuple[bool, bool, int]:
        one, other = two
        return suit(one) == suit(other), rank(one) == rank(other), full_pips(one) + full_pips(other)

    kept = max(combinations(hand, 2), key=promise)
    return next(card for card in hand if card not in kept)
