"""What a side's captured cards are worth."""

from collections.abc import Collection, Sequence

from app.engine import Card, Cell, Item, Msg, of_rank, of_suit
from app.games.fishing.casino.options import CasinoOptions

BIG_CASINO = "TD"
LITTLE_CASINO = "2S"
MOST_CARDS_POINTS = 3
SURE_CARDS = 27
SURE_SPADES = 7


def points_in_deal(options: CasinoOptions) -> int:
    return 24 if options.spades else 11


def card_items(cards: Collection[Card], options: CasinoOptions) -> list[Item]:
    aces, spades = of_rank(cards, "A"), of_suit(cards, "S") if options.spades else []
    items = [
        Item(Msg("item.big-casino"), 2 * (BIG_CASINO in cards)),
        Item(Msg("item.little-casino"), int(LITTLE_CASINO in cards)),
        Item(Msg("item.aces", cards=aces), len(aces)),
        Item(Msg("item.spades", count=len(spades)), len(spades)),
        Item(Msg("item.jack"), int("JS" in spades)),
    ]
    return [item for item in items if item.points]


def score_side(
    cards: Collection[Card],
    sweeps: int,
    options: CasinoOptions,
    rivals: Sequence[Collection[Card]] | None = None,
) -> Cell:
    """Without the rivals' piles, as in a claim, only a majority that nobody can catch up counts."""
    most_cards, most_spades = SURE_CARDS, SURE_SPADES
    if rivals is not None:
        most_cards = 1 + max(len(pile) for pile in rivals)
        most_spades = 1 + max(len(of_suit(pile, "S")) for pile in rivals)
    items = []
    if len(cards) >= most_cards:
        items.append(Item(Msg("item.most-cards", count=len(cards)), MOST_CARDS_POINTS))
    if not options.spades and (spades := len(of_suit(cards, "S"))) >= most_spades:
        items.append(Item(Msg("item.most-spades", count=spades), 1))
    items += card_items(cards, options)
    if options.sweeps and sweeps:
        items.append(Item(Msg("sweeps", count=sweeps), sweeps))
    return Cell(sum(item.points or 0 for item in items), items, figures={"sweeps": sweeps})
