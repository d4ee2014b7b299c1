"""What the cards taken in a deal cost."""

from collections.abc import Collection, Sequence

from app.engine import Card, Cell, Item, Msg, Occasion, Row, of_suit, suit
from app.games.tricks.black_donka.options import DonkaOptions

DONKA = "QS"
LUCKY_JACK = "JD"
DONKA_POINTS = 13
JACK_POINTS = -10
ALL_POINTS = 26


def penalty(card: Card) -> int:
    return DONKA_POINTS if card == DONKA else int(suit(card) == "H")


def points(card: Card, options: DonkaOptions) -> int:
    return JACK_POINTS if card == LUCKY_JACK and options.jack_of_diamonds else penalty(card)


def score_deal(taken: Sequence[Collection[Card]], options: DonkaOptions) -> Row:
    swept = [sum(map(penalty, cards)) == ALL_POINTS and options.injection != "off" for cards in taken]
    cells = [_cell(cards, injects, any(swept), options) for cards, injects in zip(taken, swept, strict=True)]
    if not any(swept):
        return Row(cells)
    seat = swept.index(True)
    return Row(cells, [Msg("note.injection", seat=seat)], Occasion("injection", [seat], Msg("injection")))


def _cell(cards: Collection[Card], injects: bool, injection: bool, options: DonkaOptions) -> Cell:
    items, marks = [], []
    if hearts := len(of_suit(cards, "H")):
        items.append(Item(Msg("item.hearts", count=hearts), hearts, struck=injects))
    if DONKA in cards:
        items.append(Item(Msg("item.donka"), DONKA_POINTS, struck=injects))
        marks.append(Msg("pencil.donka"))
    if injects:
        items.append(Item(Msg("item.injection"), -ALL_POINTS if options.injection == "self" else 0))
        marks.append(Msg("pencil.injection"))
    elif injection and options.injection == "others":
        items.append(Item(Msg("item.injected"), ALL_POINTS))
    if options.jack_of_diamonds and LUCKY_JACK in cards:
        items.append(Item(Msg("item.jack"), JACK_POINTS))
    score = sum(item.points or 0 for item in items if not item.struck)
    return Cell(score, items, marks, {"donkas": int(DONKA in cards), "injections": int(injects)})
