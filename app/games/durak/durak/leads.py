"""What may be led. A lead is laid card by card, so each rule also judges a lead that is only begun."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.engine import Card, of_rank, rank

# Whether the cards laid can be made a lead of this size with cards of the hand.
Shape = Callable[[Sequence[Card], Sequence[Card], int], bool]


def any_cards(laid: Sequence[Card], hand: Sequence[Card], size: int) -> bool:
    return True


def one_rank(laid: Sequence[Card], hand: Sequence[Card], size: int) -> bool:
    led = rank(laid[0])
    return all(rank(card) == led for card in laid) and len(laid) + len(of_rank(hand, led)) >= size


def paired(laid: Sequence[Card], hand: Sequence[Card], size: int) -> bool:
    """Pairs, and at most one odd card."""
    to_come = size - len(laid)
    singles = [led for led, count in Counter(map(rank, laid)).items() if count % 2]
    matched = min(to_come, sum(bool(of_rank(hand, single)) for single in singles))
    within_reach = count_pairs(laid) + matched + (to_come - matched) // 2
    return min(within_reach, count_pairs([*laid, *hand])) >= size // 2


def count_pairs(cards: Sequence[Card]) -> int:
    return sum(count // 2 for count in Counter(map(rank, cards)).values())


class Lead(NamedTuple):
    """`most`, below, is the most cards that the attacker can lay and the defender can be given."""

    name: str
    listed: tuple[int, ...]
    shape: Shape
    full: bool = False  # as many cards as can be led must be

    def sizes(self, most: int) -> list[int]:
        sizes = [size for size in self.listed if size <= most]
        return sizes[-1:] if self.full else sizes

    def is_whole(self, laid: Sequence[Card], most: int) -> bool:
        return len(laid) in self.sizes(most) and self.shape(laid, (), len(laid))

    def may_add(self, card: Card, laid: Sequence[Card], hand: Sequence[Card], most: int) -> bool:
        rest = list(hand)
        rest.remove(card)
        return any(self.shape([*laid, card], rest, size) for size in self.sizes(most) if size > len(laid))


LEADS = {
    lead.name: lead
    for lead in (
        Lead("one", (1,), any_cards),
        Lead("pair", (1, 2), one_rank),
        Lead("rank", (1, 2, 3, 4), one_rank),
        Lead("five", (1, 2, 3, 4, 5), paired),
        Lead("odd", (1, 3, 5), paired),
        Lead("english", (2,), one_rank),
        Lead("three", (1, 2, 3), any_cards, full=True),
    )
}


def lead_rule(name: str, *, defender_holds: int, has_passed: bool) -> Lead:
    """The rule in force. Pairs-only allows one card against a last card, or after the seat has passed."""
    return LEADS["one" if name == "english" and (defender_holds == 1 or has_passed) else name]
