"""Moving cards between zones."""

import pytest

from app.engine import EVERYONE, NOBODY, Kind, by_rank, by_suit, deck, only
from app.engine.cards.table import Table


def table_with(cards, shuffler=list):
    """A table for two, and its stock."""
    table = Table(2, shuffler)
    stock = table.zone("stock", Kind.STOCK, NOBODY)
    table.gather(cards.split(), stock, deal=1, dealer=0)
    table.events.clear()
    return table, stock


def names(zone):
    return " ".join(zone)


def test_the_top_of_a_stock_is_its_first_card_and_of_a_pile_its_last():
    table, stock = table_with("6C 7C 8C 9C")
    pile, row = table.zone("pile", Kind.PILE), table.zone("row", Kind.ROW)
    assert table.draw(stock, pile, 3) == ["6C", "7C", "8C"]
    assert (stock.top, pile.top, table.draw(pile, row, 2)) == ("9C", "8C", ["8C", "7C"])


@pytest.mark.parametrize(("count", "drawn"), [(5, ["6C", "7C"]), (0, []), (-1, [])])
def test_a_draw_takes_what_there_is_and_an_empty_one_is_no_event(count, drawn):
    table, stock = table_with("6C 7C")
    assert table.draw(stock, table.zone("row", Kind.ROW), count) == drawn
    assert len(table.events) == bool(drawn)


@pytest.mark.parametrize(
    ("each", "packet", "hands"),
    [(2, 1, ["6C 8C", "7C 9C"]), (2, 2, ["6C 7C", "8C 9C"]), (None, 1, ["6C 8C TC", "7C 9C"])],
)
def test_dealing_goes_round_by_packets(each, packet, hands):
    table, stock = table_with("6C 7C 8C 9C TC")
    zones = table.seat_zones("hand", Kind.HAND)
    table.deal(stock, zones, each, packet=packet)
    assert list(map(names, zones)) == hands


def test_of_two_copies_the_earlier_moves_and_both_can_be_named():
    table, stock = table_with("6C 7C 6C 8C 6C")
    table.move(["6C", "6C"], stock, table.zone("row", Kind.ROW))
    assert names(stock) == "7C 8C 6C"


def test_cards_can_be_put_in_the_middle_of_their_own_zone():
    table, stock = table_with("6C 7C 8C 9C")
    table.move(["9C", "6C"], stock, stock, index=1)
    assert names(stock) == "7C 9C 6C 8C"


def test_in_a_grid_a_gap_stays_until_a_card_fills_it():
    table, stock = table_with("6C 7C 8C 9C")
    grid = table.zone("grid", Kind.GRID, size=3, columns=3)
    table.draw(stock, grid, 3)
    table.move("7C", grid, stock)
    assert (grid.at(1), grid.at(2)) == ([], ["8C"])
    table.draw(stock, grid)
    assert grid.at(1) == ["9C"]


def test_who_sees_a_card_is_set_anew_when_it_changes_zone():
    table, stock = table_with("6C")
    hand = table.seat_zones("hand", Kind.HAND)[1]
    table.turn(stock)
    table.draw(stock, hand)
    assert hand.spots[0].seen_by == only(1)


def test_a_shuffle_gets_its_cards_in_the_standard_order_hides_them_and_is_kept():
    table, stock = table_with("8D 6S 7C 9H", shuffler=lambda cards: cards[::-1])
    table.turn(stock)
    table.shuffle(stock, range(3))
    assert (names(stock), table.decks) == ("6S 8D 7C 9H", [["6S", "8D", "7C"]])
    assert [spot.seen_by for spot in stock.spots] == [NOBODY, NOBODY, NOBODY, EVERYONE]


def test_only_a_card_that_nobody_had_seen_counts_as_revealed():
    table, stock = table_with("6C 7C")
    hand, closed = table.zone("hand", Kind.HAND, only(0)), table.zone("closed", Kind.PILE, NOBODY)
    steps = [(stock, closed), (stock, hand), (hand, table.zone("row", Kind.ROW))]
    assert [table.draw(*step) and table.reveals for step in steps] == [0, 1, 1]


@pytest.mark.parametrize(
    ("order", "cards"),
    [
        (None, "AC 6H 7C 7D 7S"),
        (by_suit("H"), "6H 7C AC 7D 7S"),
        (by_rank("H"), "7C 7D 7S AC 6H"),
    ],
    ids=["arrival", "suit", "rank"],
)
def test_a_sorted_zone_stays_sorted_as_cards_arrive(order, cards):
    table, stock = table_with("AC 6H 7C 7D 7S")
    hand = table.zone("hand", Kind.HAND)
    table.sort([hand], order)
    table.draw(stock, hand, 5)
    assert names(hand) == cards


def test_a_deck_is_in_the_standard_order_with_copies_side_by_side_and_jokers_last():
    cards = deck(20, copies=2, jokers=True)
    assert (cards[:3], cards[-5:]) == (["TC", "TC", "JC"], ["AS", "XR", "XR", "XB", "XB"])
