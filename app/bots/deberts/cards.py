"""What the cards are worth with a given suit as trumps, worked out once."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

from app.bots.masks import BIT, NAME, SUIT, SUIT_MASKS, SUIT_OF, Mask, each, mask_of, names
from app.engine import deck
from app.games.parts.beating import height
from app.games.tricks.deberts.cards import points
from app.games.tricks.deberts.melds import bella_cards, runs_in

FULL_PACK = mask_of(deck(32))


class Trumps:
    def __init__(self, sign: str) -> None:
        self.sign = sign
        self.suit = SUIT[sign]
        self.plain_suits = [suit for suit in SUIT_MASKS if suit != self.suit]
        self.seven = BIT[f"7{sign}"]
        self.bella = mask_of(bella_cards(sign))
        self.points = {card: points(NAME[card], sign) for card in each(FULL_PACK)}
        self.ascending: dict[Mask, tuple[Mask, ...]] = {}  # any cards of one suit, the weakest first
        self.above: dict[Mask, Mask] = {}  # the stronger cards of the same suit
        for suit in SUIT_MASKS:
            order = sorted(each(suit & FULL_PACK), key=self.points.__getitem__)
            self.above |= {card: sum(order[position + 1 :]) for position, card in enumerate(order)}
            self.ascending |= {sum(cards): cards for size in range(9) for cards in combinations(order, size)}
        self.beating = {
            card: above | (self.suit if SUIT_OF[card] != self.suit else 0)
            for card, above in self.above.items()
        }


trumps_of = cache(Trumps)


class Runs(NamedTuple):
    """A hand's runs, taken together."""

    best: int  # the points of the best one
    top: int  # its height
    suit: Mask  # its suit
    points: int
    cards: Mask


def runs_of(hand: Mask, fifty_length: int) -> Runs | None:
    if not hand & hand >> 1 & hand >> 2:
        return None
    found = [runs for suit in SUIT_MASKS if (runs := _runs_of_suit(hand & suit, fifty_length))]
    best, top, *_ = max(found)
    suits = sum(runs.suit for runs in found if (runs.best, runs.top) == (best, top))
    return Runs(best, top, suits, sum(runs.points for runs in found), sum(runs.cards for runs in found))


@cache
def _runs_of_suit(cards: Mask, fifty_length: int) -> Runs | None:
    runs = runs_in(names(cards), fifty_length)
    if not runs:
        return None
    best, top = max((run.points, height(run.top)) for run in runs)
    shown = mask_of(card for run in runs for card in run.cards)
    return Runs(best, top, SUIT_OF[cards & -cards], sum(run.points for run in runs), shown)


def best_declarer(declared: Mapping[int, Runs], deciding_suit: Mask) -> int:
    """Of equal runs one in the deciding suit wins, or else the seat given first."""
    return max(declared, key=lambda seat: (*declared[seat][:2], declared[seat].suit & deciding_suit))
