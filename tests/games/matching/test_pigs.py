import pytest

from app.engine import Refused
from tests.kit import legal, play, refusal, seen, start


def table(shops, then="", left=None, **options):
    """The pig is 6C. With `left`, only so many cards stay in the stock."""
    game = start("pigs", len(shops.split()), f"6C {shops} {then}", **options)
    if left is not None:
        game.table.move(game.stock.cards[left:], game.stock, game.discard)
    return game


def test_the_first_of_the_lowest_cards_starts_the_pig():
    game = start("pigs", 2, "KD 6H 9S 6C")
    assert [game.centre.top, game.shops[0].top, game.shops[1].top, game.stock.top] == ["6H", "KD", "9S", "6C"]


def test_a_card_goes_one_below_either_neighbours_but_not_across_the_table():
    game = table("9C TD TH TS")
    assert legal(game, 0) == {"shift 1", "shift 3", "turn"}


def test_the_pig_comes_first():
    game = table("7C 8D", "8C")
    assert legal(game, 0) == {"shift centre"}
    assert refusal(game, 0, "shift 1") == "Your card fits the pig, and the pig comes first."
    assert legal(play(game, "0 shift centre, 0 turn"), 0) == {"put centre"}


def test_a_turn_goes_on_until_home():
    game = play(table("QC AD", "KC QD"), "0 turn")
    assert legal(game, 0) == {"put 1", "home"}
    play(game, "0 put 1, 0 turn, 0 home")
    assert game.turn == 1


def test_ranks_do_not_wrap_so_an_ace_fits_nowhere():
    assert legal(table("AC 6D"), 0) == {"turn"}
    assert legal(table("6D AC"), 0) == {"turn"}


def test_a_king_completes_the_pig_and_only_the_lowest_rank_starts_the_next():
    game = table("AD 9H", "7C 8C 9C TC JC QC KC 6D")
    play(game, ",".join(["0 turn, 0 put centre"] * 7))
    assert not game.centre
    assert legal(play(game, "0 turn"), 0) == {"put centre"}


def test_the_shop_is_turned_over_when_the_stock_is_gone_and_nobody_sees_into_it():
    game = play(table("9C KD", "9D KH", left=2), "0 turn, 0 home, 1 turn, 1 home")
    assert seen(game, 0, "shop:0") == ["9D"]
    play(game, "0 turn")
    assert (game.turned.cards, game.reserves[0].cards) == (("9C",), ("9D",))
    assert seen(game, 0, "reserve:0") == []


def test_once_the_stock_is_gone_every_seat_with_only_aces_or_nothing_wins():
    game = play(table("7C AD KD", "8C", left=1), "0 shift centre, 0 turn")
    assert not game.over
    assert play(game, "0 put centre").totals == [0, 0, 1]


def test_a_stopped_deal_counts_the_turned_card_but_no_aces():
    assert play(table("AC AD KD", "9C", move_limit=1), "0 turn").totals == [1, 0, 1]


def test_more_than_six_need_the_large_deck():
    assert start("pigs", 10, deck=52).centre.cards == ("2C",)
    with pytest.raises(Refused):
        start("pigs", 7)
