"""The leads that a partner counts on. The search starts from them, and needs evidence to choose another."""

from app.bots.deberts.policy import POLICY
from app.bots.deberts.world import DebertsWorld
from app.bots.masks import Mask, each


def expected_cards(world: DebertsWorld) -> list[Mask]:
    """The legal cards that would not puzzle a partner, the best rated first."""
    ratings = POLICY.ratings(world)
    cards = sorted(ratings, key=lambda card: -ratings[card])
    contract, hand = world.contract, world.hands[world.turn]
    if world.led or contract.sides == contract.players or not (wanted := hand & _wanted_suit(world)):
        return cards
    winners = [card for card in each(hand) if not (world.live ^ hand) & contract.trumps.above[card]]
    return [card for card in cards if card & (wanted | contract.trumps.suit) or card in winners]


def _wanted_suit(world: DebertsWorld) -> Mask:
    """Trumps for a maker whose rivals may have some; or the partner's suit, unless they would ruff it."""
    contract, seat = world.contract, world.turn
    partner, trumps = seat ^ 2, contract.trumps.suit
    out = (world.live ^ world.hands[seat]) & trumps
    armed = [rival for rival in contract.rivals_after[seat][-1] if out & ~world.voids[rival]]
    if partner == contract.maker and armed and world.hands[seat] & trumps:
        return trumps
    suit = world.leads[partner] & ~trumps
    return 0 if any(world.voids[rival] & suit for rival in armed) else suit
