"""Rules of thumb for the playouts. A seat looks at its own hand and at what has been played, no further."""

from functools import cache

from app.bots.deberts.cards import Trumps
from app.bots.deberts.world import DebertsWorld
from app.bots.masks import RANK, SUIT_MASKS, SUIT_OF, Mask, each

TENS = RANK["T"]
TOP_TRUMP = 14  # from so many points up, a card will take a trick whenever it is played
DEAR = 10


def usual_card(world: DebertsWorld) -> Mask:
    legal = world.legal()
    if not legal & (legal - 1):
        return legal
    unseen = world.live ^ world.hands[world.turn]
    return _follow(world, legal, unseen) if world.led else _lead(world, legal, unseen)


def _lead(world: DebertsWorld, hand: Mask, unseen: Mask) -> Mask:
    contract, seat = world.contract, world.turn
    trumps = contract.trumps
    own = trumps.ascending[hand & trumps.suit]
    if own and not (seat - contract.maker) % contract.sides and unseen & trumps.suit:
        rivals = contract.rivals_after[seat][-1]
        if any(not world.voids[rival] & trumps.suit for rival in rivals):
            if not unseen & trumps.above[own[-1]]:
                return own[-1]
            if len(own) > 2 and trumps.points[own[0]] < DEAR:
                return own[0]
    winner = 0
    for suit in trumps.plain_suits:
        if hand & suit:
            top = trumps.ascending[hand & suit][-1]
            if _holds(world, top, suit, unseen) and (
                not winner or trumps.points[top] > trumps.points[winner]
            ):
                winner = top
    if winner:
        return winner
    if plain := hand & ~trumps.suit:
        return _cheapest(trumps, plain, unseen)
    return own[0] if unseen & trumps.above[own[-1]] else own[-1]


def _follow(world: DebertsWorld, legal: Mask, unseen: Mask) -> Mask:
    contract, led = world.contract, world.led
    trumps = contract.trumps
    partner_heads = not (world.turn - world.taker) % contract.sides
    if partner_heads and _holds(world, world.best, led, unseen):
        return _feed(trumps, legal, unseen)
    if taking := trumps.ascending[legal & trumps.beating[world.best] & (led if legal & led else trumps.suit)]:
        if sure := [card for card in taking if _holds(world, card, led, unseen)]:
            for card in reversed(sure):  # cash the cards that might be captured later
                if unseen & trumps.above[card] and trumps.points[card] < TOP_TRUMP:
                    return card
            return sure[0]
        if not partner_heads and trumps.points[taking[0]] < DEAR:
            return taking[0]
    return trumps.ascending[legal][0] if legal & led else _cheapest(trumps, legal, unseen)


def _holds(world: DebertsWorld, card: Mask, led: Mask, unseen: Mask) -> bool:
    """Whether the card is likely to stand against the rivals who have yet to play."""
    trumps = world.contract.trumps
    for rival in world.contract.rivals_after[world.turn][world.to_come - 1]:
        may_hold = unseen & ~world.voids[rival]
        if (may_hold & led or may_hold & trumps.suit) & trumps.beating[card]:
            return False
    return True


def _feed(trumps: Trumps, legal: Mask, unseen: Mask) -> Mask:
    """The richest card that would not take a trick of its own."""
    cards, worth = each(legal & ~trumps.suit or legal), trumps.points.__getitem__
    spare = [card for card in cards if unseen & trumps.above[card] and worth(card) < TOP_TRUMP]
    return max(spare, key=worth) if spare else min(cards, key=worth)


def _cheapest(trumps: Trumps, cards: Mask, unseen: Mask) -> Mask:
    aces = unseen & RANK["A"]
    return min([_loss(trumps, own, aces & suit) for suit in SUIT_MASKS if (own := cards & suit)])[1]


@cache
def _loss(trumps: Trumps, own: Mask, ace_out: Mask) -> tuple[float, Mask]:
    """The weakest card of one suit, and what parting with it costs."""
    card, length = trumps.ascending[own][0], own.bit_count()
    bares_ten = length == 2 and bool(ace_out and (own ^ card) & TENS)
    return trumps.points[card] + 8 * (SUIT_OF[card] == trumps.suit) + 5 * bares_ten + length / 10, card
