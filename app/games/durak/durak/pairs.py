"""Reading the table of a bout: each slot holds an attack card, and then the card that beats it."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine import EVERYONE, Card, Zone, rank


class Pair(NamedTuple):
    slot: int
    attack: Card
    beaten: bool


def pairs_in(zone: Zone) -> list[Pair]:
    pairs: dict[int | None, Pair] = {}
    for spot in zone.spots:
        pair = pairs.get(spot.slot)
        pairs[spot.slot] = pair._replace(beaten=True) if pair else Pair(len(pairs), spot.card, False)
    return list(pairs.values())


def face_up(zone: Zone) -> list[Card]:
    return [spot.card for spot in zone.spots if spot.seen_by == EVERYONE]


def ranks_of(cards: Iterable[Card]) -> set[str]:
    return {rank(card) for card in cards}
