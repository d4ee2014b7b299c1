"""What the cards left in a hand cost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.engine import Card, Cell, Item, Msg, Row, rank
from app.games.matching.mau_mau.options import MauOptions
from app.games.parts.ranks import pips

SPADE_QUEEN = "QS"

# By card, else by rank; whatever is not listed has its usual count.
VALUES: Mapping[str, Mapping[str, int]] = {
    "standard": {},
    "may": {"JH": 30, "J": 20},
    "pentagon": {"Q": 20, **dict.fromkeys("23456789", 0)},
    "macau": {
        "KH": 50,
        "A": 50,
        "9": 40,
        "3": 30,
        "2": 20,
        **dict.fromkeys("KQJ", 10),
        **dict.fromkeys("45678", 5),
    },
}


class Finish(NamedTuple):
    """Who won a deal, and with which card."""

    seat: int
    card: Card


def value(card: Card, options: MauOptions, *, alone: bool = False) -> int:
    if card == SPADE_QUEEN and options.qs_stake:
        return options.qs_stake
    if alone and options.is_wild(card) and options.lone_wild:
        return options.lone_wild
    values = VALUES[options.values]
    return values.get(card, values.get(rank(card), pips(card)))


def score_deal(hands: Sequence[Sequence[Card]], finish: Finish | None, options: MauOptions) -> Row:
    amnesty = options.seven_amnesty and finish is not None and rank(finish.card) == "7"
    cells = [_hand_cell(hand, options, amnesty=amnesty) for hand in hands]
    if finish is None:
        return Row(cells, [Msg("stopped")])
    cells[finish.seat] = _winner_cell(finish.card, options)
    return Row(cells, [Msg("wins-deal", seats=[finish.seat]), *([Msg("amnesty")] if amnesty else [])])


def _hand_cell(hand: Sequence[Card], options: MauOptions, *, amnesty: bool) -> Cell:
    items = [
        Item(
            Msg("item.card", card=card),
            value(card, options, alone=len(hand) == 1),
            struck=amnesty and rank(card) == "7",
        )
        for card in hand
    ]
    return Cell(sum(item.points or 0 for item in items if not item.struck), items)


def _winner_cell(card: Card, options: MauOptions) -> Cell:
    bonus = options.wild_finish if options.is_wild(card) else 0
    if card == SPADE_QUEEN and options.qs_stake:
        bonus = options.qs_stake
    return Cell(-bonus, [Item(Msg("item.out", card=card), -bonus)], figures={"deals-won": 1})
