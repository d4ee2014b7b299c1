"""What these games do with whole heaps of cards."""

from app.engine import Card, Msg, Zone, deck, of_rank
from app.engine.cards.table import Table
from app.games.parts.ranks import fours


def pack_of(size: int) -> list[Card]:
    """A deck of this size; 64 and 104 are two of 32 and two of 52."""
    return deck(size) if size <= 52 else deck(size // 2, copies=2)


def restock(table: Table, pile: Zone, stock: Zone, *, shuffle: bool = False) -> None:
    """If the stock is empty, make a new one of all the pile but its top card, bottom card first."""
    if stock or len(pile) < 2:
        return
    table.move_at(range(len(pile) - 1), pile, stock)
    if shuffle:
        table.shuffle(stock)
    table.note(Msg("restocked"))


def shed_fours(table: Table, hand: Zone, gone: Zone) -> None:
    """Show every four of a rank in the hand, and put it out of the game."""
    for kind in fours(hand):
        four = of_rank(hand, kind)
        table.move(four, hand, gone)
        table.say(Msg("four"), hand.seat, cards=four)
