import pytest

from app.engine import CLOCK
from tests.kit import legal, play, start


def table(shops, centre, then="", left=None, **options):
    """With `left`, only so many cards stay in the stock."""
    game = start("gawkers", len(shops.split()), f"{shops} {centre} {then}", **options)
    if left is not None:
        game.table.move(game.stock.cards[left:], game.stock, game.centre, index=0)
    return game


def test_the_legal_moves_give_no_hint():
    game = table("9C 2D 4D 6D", "QS", "JH")
    assert legal(game, 0) == {"turn", "shift centre", "shift 1", "shift 2", "shift 3"}
    play(game, "0 turn")
    assert legal(game, 0) == {"home", "put centre", "put 1", "put 2", "put 3"}
    assert legal(game, CLOCK) == {"time"}


def test_a_card_that_fits_goes_there_and_the_turn_goes_on():
    game = play(table("AC 5D KD 7D", "9S", "2H"), "0 shift 2, 0 turn, 0 put 2")
    assert game.shops[2].cards == ("KD", "AC", "2H")
    assert game.legal() == {0: ["turn"]}


@pytest.mark.parametrize("move", ["0 put 1", "0 home", "-1 time"])
def test_a_gawk_or_silence_or_home_leaves_the_card_in_ones_own_shop(move):
    game = play(table("2C 5D", "9S", "TH"), f"0 turn, {move}")
    assert (game.shops[0].top, game.turn, game.moment) == ("TH", 1, None)


def test_a_shift_that_does_not_fit_ends_the_turn():
    game = play(table("8C 5D", "9S"), "0 shift centre")
    assert (game.shops[0].top, game.turn) == ("8C", 1)


def test_with_no_cards_left_anywhere_nobody_loses():
    game = table("TC 5D", "9S", "JH", left=1)
    game.table.move("5D", game.shops[1], game.centre, index=0)
    assert play(game, "0 shift centre, 0 turn, 0 put centre").winners == [0, 1]


def test_a_seat_is_out_only_once_the_stock_is_gone_and_its_turn_passes_on():
    game = play(table("TC 5D 7D", "9S", "JH", left=1), "0 shift centre, 0 turn")
    assert game.turn == 0
    play(game, "0 put centre")
    assert game.legal() == {1: ["shift centre", "shift 2", "turn"]}


def test_the_last_seat_with_cards_loses_and_deals():
    game = play(table("TC 5D", "9S", left=0, deals=2), "0 shift centre")
    assert (game.totals, game.dealer) == ([0, 1], 1)


def test_a_turned_card_counts_as_its_seats_in_a_stopped_deal():
    assert play(table("2C 5D", "9S", move_limit=1), "0 turn").totals == [1, 0]
