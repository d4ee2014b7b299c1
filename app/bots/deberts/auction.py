"""How players usually bid: to foresee the rest of an auction, and to read the hands from one."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from app.bots.deberts.cards import runs_of, trumps_of
from app.bots.masks import NAME, SUIT, Mask, each, names
from app.engine import SUITS, rank
from app.games.tricks.deberts.bot import ENOUGH, TRUMP_WORTH
from app.games.tricks.deberts.melds import BELLA
from app.games.tricks.deberts.options import DebertsOptions

BIDDING_CARDS = 6
CLUBS, DIAMONDS, HEARTS, SPADES = (SUIT[sign] for sign in "CDHS")
AS_PLAIN = {"A": 16, "T": 6}
SECOND_ROUND = 8  # how much less it takes at four seats once everybody has passed
BID_SPREAD = 30  # the range of strengths over which players differ on whether to bid
ODD_CALL_CHANCE = 0.04  # the chance of a call that the hand does not account for
# To read one suit of a hand from a call, with the other three unknown:
OTHER_SUITS = 14  # their usual strength
SUIT_SPREAD = 9  # the strength that multiplies the odds on a bid by e, in trumps
SIDE_SPREAD = 45  # and its chance, in another suit


class Bid(NamedTuple):
    maker: int
    trump: str


class Auction:
    """Calls are numbered from 0, through both rounds."""

    def __init__(self, options: DebertsOptions, players: int, dealer: int, upcard: Mask) -> None:
        self._options = options
        self._players = players
        self._dealer = dealer
        self._upcard = upcard
        self._turned = NAME[upcard][1]
        self._others = SUITS.replace(self._turned, "")

    def caller(self, call: int) -> int:
        return (self._dealer + 1 + call) % self._players

    def usual_bid(self, call: int, hand: Mask) -> str | None:
        strength, trump = self._best(call, hand)
        return trump if strength >= self._enough(call, hand) or self._is_obliged(call) else None

    def fair_suits(self, call: int, hand: Mask) -> list[str]:
        """Those that are not far weaker than the best."""
        least = self._best(call, hand)[0] - BID_SPREAD / 2
        return [trump for trump in SUITS if self._strength(call, hand, trump) >= least]

    def finish(self, first_call: int, hands: Sequence[Mask]) -> Bid | None:
        for call in range(first_call, 2 * self._players):
            if trump := self.usual_bid(call, hands[self.caller(call)]):
                return Bid(self.caller(call), trump)
        return Bid(self._dealer, self._turned) if self._options.forced_suit else None

    def likelihood(self, call: int, hand: Mask, trump: str | None) -> float:
        """The chance that a player with these six cards names this suit, or passes."""
        if trump and self._is_obliged(call):
            return 1 if trump == self._best(call, hand)[1] else 0.2
        strength = self._strength(call, hand, trump) if trump else self._best(call, hand)[0]
        bids = 0.5 + (strength - self._enough(call, hand)) / BID_SPREAD
        return max(ODD_CALL_CHANCE, bids if trump else 1 - bids)

    def suit_likelihood(self, call: int, sign: str, cards: Mask, trump: str | None) -> float:
        """As `likelihood`, but for a constant factor, from the cards of one suit that a player ended with."""
        if trump and sign != trump:
            return math.exp(_suit_strength(cards, False) / SIDE_SPREAD)
        if not trump and (sign == self._turned) != (call < self._players):
            return 1
        bids = 0.0
        for held, chance in _held_when_bidding(cards, self._players):
            surplus = self._strength(call, held, sign) + OTHER_SUITS - self._usually_enough(call)
            bids += chance / (1 + math.exp(-surplus / SUIT_SPREAD))
        if trump and call == 2 * self._players - 1 and (self._options.obliged or self._options.forced_suit):
            bids = math.sqrt(bids)  # a dealer with no real choice names a poor suit too
        return ODD_CALL_CHANCE / 2 + (bids if trump else 1 - bids)

    def _enough(self, call: int, hand: Mask) -> float:
        """A dealer whose pass would force the upcard's suit names any that is better."""
        if self._options.forced_suit and call == 2 * self._players - 1:
            return self._strength(call, hand, self._turned)
        return self._usually_enough(call)

    def _usually_enough(self, call: int) -> float:
        return ENOUGH[self._players] - SECOND_ROUND * (self._players == 4 and call >= self._players)

    def _is_obliged(self, call: int) -> bool:
        return self._options.obliged and call == 2 * self._players - 1

    def _best(self, call: int, hand: Mask) -> tuple[float, str]:
        suits = self._turned if call < self._players else self._others
        return max([(self._strength(call, hand, trump), trump) for trump in suits])

    def _strength(self, call: int, hand: Mask, trump: str) -> float:
        seat, upcard, bonus = self.caller(call), self._upcard, 0.0
        if self._players == 4 and seat == self._dealer:
            hand |= upcard
        elif trump == self._turned and self._options.exchange and hand & trumps_of(trump).seven:
            hand ^= trumps_of(trump).seven | upcard
        elif trump == self._turned and self._players == 4:
            to_partner = self._options.partners and not (seat - self._dealer) % 2
            bonus = TRUMP_WORTH[rank(NAME[upcard])] * (0.7 if to_partner else -0.5)
        return (
            bonus
            + _suit_strength(hand & CLUBS, trump == "C")
            + _suit_strength(hand & DIAMONDS, trump == "D")
            + _suit_strength(hand & HEARTS, trump == "H")
            + _suit_strength(hand & SPADES, trump == "S")
        )


@cache
def _suit_strength(cards: Mask, is_trump: bool) -> float:
    runs, ranks = runs_of(cards, 4), set(map(rank, names(cards)))
    strength = 0.75 * runs.points if runs else 0
    if is_trump:
        return strength + sum(TRUMP_WORTH[held] for held in ranks) + BELLA * (ranks >= {"K", "Q"})
    return strength + sum(AS_PLAIN.get(held, 0) for held in ranks)


@cache
def _held_when_bidding(cards: Mask, players: int) -> list[tuple[Mask, float]]:
    """Which of these cards may have been among the first six, and how likely each set is."""
    dealt = 8 if players == 4 else 9
    late, count = dealt - BIDDING_CARDS, cards.bit_count()
    return [
        (cards - sum(missing), math.comb(dealt - count, late - size) / math.comb(dealt, late))
        for size in range(late + 1)
        for missing in combinations(each(cards), size)
    ]
