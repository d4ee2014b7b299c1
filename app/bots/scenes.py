"""The position that a review shows for a decision. It is stored, so opening one runs no rules."""

from typing import Any, TypedDict

from app.engine import Card, Sight
from app.engine.cards.zones import Kind
from app.engine.game import Json


class Spread(TypedDict):
    """The cards that lie face up in one zone."""

    name: str
    heaps: list[list[Card]]  # a card, and any that covers it
    seats: list[int]  # in a trick, who played each
    left: int | None  # in a stock, how many cards there are


class Scene(TypedDict):
    hand: list[Card]
    spreads: list[Spread]
    marks: list[Json]
    prompt: Json
    held: list[int]  # by seat, how many cards
    totals: list[int]


class MoveLabel(TypedDict):
    """A move as its button reads, and the cards that it takes from the hand."""

    move: str
    words: Json
    cards: list[Card]


def scene_of(sight: Sight[Any]) -> Scene:
    zones = [zone for zone in sight.table["layout"]["zones"] if zone["name"] not in ("hand", "last-trick")]
    spreads = [_spread(zone, sight.table["zones"][zone["id"]]) for zone in zones]
    return Scene(
        hand=sight.hand,
        spreads=[spread for spread in spreads if spread["heaps"]],
        marks=[mark for mark in sight.table["marks"] if "zone" not in mark],
        prompt=sight.turn["prompt"],
        held=[sight.count("hand", seat) for seat in range(sight.players)],
        totals=sight.table["totals"],
    )


def label_of(sight: Sight[Any], move: str) -> MoveLabel:
    verb, *args = move.split()
    words = sight.turn["captions"].get(move) or {"id": f"verb.{verb}"}
    return MoveLabel(move=move, words=words, cards=[card for card in args if card in sight.hand])


def _spread(zone: Json, view: Json) -> Spread:
    heaps: dict[int, list[Card]] = {}
    for slot, card in zip(view.get("slots", range(view["count"])), view["cards"], strict=False):
        if card:
            heaps.setdefault(slot, []).append(card)
    return Spread(
        name=zone["name"],
        heaps=list(heaps.values()),
        seats=list(heaps) if zone["kind"] == Kind.TRICK.value else [],
        left=view["count"] if zone["kind"] == Kind.STOCK.value else None,
    )
