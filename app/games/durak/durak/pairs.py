"""Reading the table of a bout: each slot holds an attack card, and then the card that beats it."""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine import EVERYONE, Card, Zone, rank


class Pair(NamedTuple):
    slot: int
    attack: Card
    position: int  # of the attack card in the zone
    beaten: bool


def pairs_in(zone: Zone) -> list[Pair]:
    slots = [spot.slot for spot in zone.spots]
    firsts = [slots.index(slot) for slot in range(len(set(slots)))]
    return [Pair(slot, zone.cards[at], at, slots.count(slot) > 1) for slot, at in enumerate(firsts)]


def face_up(zone: Zone) -> list[Card]:
    return [spot.card for spot in zone.spots if spot.seen_by == EVERYONE]


def ranks_among(cards: Iterable[Card]) -> set[str]:
    return {rank(card) for card in cards}
