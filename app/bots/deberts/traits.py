"""What a seat notices about each card that it may play, from its own hand and what has been played.

Each suit is looked at alone, moved down to the lowest eight bits, so that few cases come up again and again.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from app.bots.deberts.cards import FULL_PACK, trumps_of
from app.bots.deberts.world import DebertsWorld
from app.bots.masks import BIT, RANK, SUIT_MASKS, Mask, each, lowest

SHIFT = {suit: lowest(suit & FULL_PACK).bit_length() - 1 for suit in SUIT_MASKS}
ACES = RANK["A"]
RICH = 10  # points
LATE = 3  # cards in hand

# The tables of weights, for a plain card and for a trump. A card that heads the trick wins it or tries to.
WIN, TRY, DUCK = ((f"{play}-plain", f"{play}-trump") for play in ("win", "try", "duck"))
_ANY_LEAD = ("always", "partnered", "two seats", "maker", "partner is maker", "rivals have trumps", "late")
CIRCUMSTANCES = {
    "lead-trump": (*_ANY_LEAD, "drawing", "a rival is out", "partner is out", "aces", "maker is next"),
    "lead-plain": (*_ANY_LEAD, "own trumps", "many trumps out", "top trump", "ruffed", "partner ruffs",
                   "partner led it"),
    "follow": ("always", "partnered", "two seats", "making", "late", "last", "ours", "ours so far",
               "partner may win", "at stake", "may be ruffed", "trumping"),
}  # fmt: skip

Circumstances: TypeAlias = tuple[float, ...]
Holding: TypeAlias = tuple[tuple[Mask, tuple[float, ...], float], ...]  # cards, traits, and their `heft`
# Some cards of one suit that may be played, the bits by which they were moved, the seat's holding in it,
# the table of weights, and the circumstances. It is a bare tuple, since playouts make so many.
Case: TypeAlias = tuple[Mask, int, Holding, str, Circumstances]


class CardTraits(NamedTuple):
    any_card: float
    points: float
    master: float  # no unseen card of its suit beats it
    second: float  # one does
    master_points: float
    master_followed: float  # the more of its suit are unseen, the less likely is a ruff
    lowest: float
    alone: float
    length: float
    unseen: float
    none_unseen: float
    keeps_master: float
    keeps_second: float  # a rich one, such as a ten with the ace out
    bares_second: float
    catches: float  # a rich unseen card is lower


def cases(world: DebertsWorld, legal: Mask) -> list[Case]:
    """Each legal card is in one of them."""
    return _following(world, legal) if world.led else _leading(world, legal)


def heft(vector: Iterable[float]) -> float:
    """Half the square of its length."""
    return math.hypot(*vector) ** 2 / 2


@cache
def _holding(own: Mask, unseen: Mask, is_trump: bool) -> Holding:
    trumps, shift = trumps_of("C" if is_trump else "D"), BIT["7C"].bit_length() - 1
    cards, others, points = trumps.ascending[own << shift], unseen << shift, trumps.points
    above = {card: (others & trumps.above[card]).bit_count() for card in cards}
    examined = []
    for card in cards:
        kept = [other for other in cards if other != card]
        keeps_second = bool(kept) and above[kept[-1]] == 1 and points[kept[-1]] >= RICH
        master, count = not above[card], others.bit_count()
        traits = CardTraits(
            any_card=1,
            points=points[card] / RICH,
            master=master,
            second=above[card] == 1,
            master_points=master * points[card] / RICH,
            master_followed=master * count / 4,
            lowest=card == cards[0],
            alone=not kept,
            length=len(kept) / 2,
            unseen=count / 4,
            none_unseen=not count,
            keeps_master=bool(kept) and not above[kept[-1]],
            keeps_second=keeps_second,
            bares_second=keeps_second and len(kept) == 1,
            catches=any(points[other] >= RICH for other in each(others & ~trumps.above[card])),
        )
        examined.append((card >> shift, tuple(map(float, traits)), heft(traits)))
    return tuple(examined)


def _leading(world: DebertsWorld, hand: Mask) -> list[Case]:
    contract, seat, voids = world.contract, world.turn, world.voids
    trumps, unseen, players = contract.trumps, world.live ^ hand, contract.players
    own, out = hand & trumps.suit, unseen & trumps.suit
    partnered = contract.sides < players
    armed = rival_voids = ruffed = 0
    for rival in contract.rivals_after[seat][-1]:
        rival_voids |= voids[rival]
        if out & ~voids[rival]:
            armed, ruffed = 1, ruffed | voids[rival]
    partner_voids, partner_led = (voids[seat ^ 2], world.leads[seat ^ 2]) if partnered else (0, 0)
    maker, helper = seat == contract.maker, partnered and seat ^ 2 == contract.maker
    common = 1, partnered, players == 2, maker, helper, armed, hand.bit_count() <= LATE
    found: list[Case] = []
    now: Circumstances
    if own:
        shift, aces = SHIFT[trumps.suit], (hand & ACES & ~own).bit_count()
        now = (
            *common, armed and (maker or helper), bool(rival_voids & out), bool(partner_voids & out),
            min(aces, 2) / 2, (seat + 1) % players == contract.maker,
        )  # fmt: skip
        found.append((own >> shift, shift, _holding(own >> shift, out >> shift, True), "lead-trump", now))
    top_trump = bool(own) and not out & trumps.above[trumps.ascending[own][-1]]
    plain = *common, min(own.bit_count(), 2) / 2, armed and out.bit_count() > 2, top_trump
    partner_ruffs = partner_voids if out & ~partner_voids else 0
    for suit in trumps.plain_suits:
        if cards := hand & suit:
            shift, others = SHIFT[suit], unseen & suit
            is_ruffed = bool(ruffed & suit) or (armed and not others)
            now = *plain, is_ruffed, bool(partner_ruffs & suit), suit == partner_led
            cards >>= shift
            found.append((cards, shift, _holding(cards, others >> shift, False), "lead-plain", now))
    return found


def _following(world: DebertsWorld, legal: Mask) -> list[Case]:
    contract, seat, led, hand = world.contract, world.turn, world.led, world.hands[world.turn]
    trumps, unseen = contract.trumps, world.live ^ hand
    beating = trumps.beating[world.best]
    threats = armed = 0  # the cards that the rivals still to come may play, and the trumps that they may hold
    for rival in contract.rivals_after[seat][world.to_come - 1]:
        may_hold = unseen & ~world.voids[rival]
        threats |= may_hold & led or may_hold & trumps.suit
        armed |= may_hold & trumps.suit
    partnered, ours = contract.sides < contract.players, not (seat - world.taker) % contract.sides
    may_hold = unseen & ~world.voids[seat ^ 2] if partnered and world.to_come == 3 else 0
    now = (
        1, partnered, contract.players == 2, not (seat - contract.maker) % contract.sides,
        hand.bit_count() <= LATE, world.to_come == 1, ours and not threats & beating,
        ours and bool(threats & beating), bool((may_hold & led or may_hold & trumps.suit) & beating),
        min(world.at_stake // 7, 3) / 2, bool(armed & ~led) and (unseen & led).bit_count() < contract.players,
        not legal & led and not legal & ~trumps.suit,
    )  # fmt: skip
    found: list[Case] = []
    for suit in (led,) if legal & led else SUIT_MASKS:
        if cards := legal & suit:
            shift, is_trump = SHIFT[suit], suit == trumps.suit
            holding = _holding((hand & suit) >> shift, (unseen & suit) >> shift, is_trump)
            if not is_trump and suit != led:
                found.append((cards >> shift, shift, holding, "discard-plain", now))
                continue
            heading = winning = cards & beating
            if not is_trump and threats & trumps.suit:
                winning = 0
            elif threats & suit:
                winning &= trumps.above[trumps.ascending[unseen & suit][-1]]
            if winning:
                found.append((winning >> shift, shift, holding, WIN[is_trump], now))
            if heading != winning:
                found.append(((heading ^ winning) >> shift, shift, holding, TRY[is_trump], now))
            if cards != heading:
                found.append(((cards ^ heading) >> shift, shift, holding, DUCK[is_trump], now))
    return found
