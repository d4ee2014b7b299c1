from itertools import pairwise

import pytest

from app.games.chips.trade.hands import worth
from tests.kit import dealt, legal, play, refusal, seen, start


def table(banker, one, two, then="", **options):
    return start("trade", 3, dealt(two, one, banker, then=then), dealer=0, **options)


def test_the_best_hand_takes_the_pot_whoever_showed():
    game = table("2D 3S 8H", "KH 9H 2S", "5C 6C JD", then="7C 4H")
    play(game, "2 buy JD, 1 buy 2S, 1 show")
    assert game.sheet[0]["scores"] == [2, -2, 0]
    assert (game.dealer, game.turn) == (1, 0)


def test_the_order_of_hands():
    best_first = "AC AD AH, 2C 2D 2H, QC KC AC, 2C 3C 4C, AC KC JC, AC 2C 3C, 2C 3C 5C, AC KC 2D, 2C 3C AD"
    hands = [hand.split() for hand in f"{best_first}, AC 2D 3H, KC KD QH, 9C 8D 7H".split(",")]
    assert all(worth(better) > worth(worse) for better, worse in pairwise(hands))
    assert worth(["KC", "2D", "3H"]) == worth(["TC", "9D", "8H"])


def test_a_barter_goes_right_and_is_answered_blind():
    game = play(table("2D 3S 8H", "KH 9H 2S", "5C 6C JD"), "2 barter JD")
    assert game.legal() == {1: ["give 2S", "give 9H", "give KH"]}
    assert seen(game, 1, "offer:2") == [None]
    play(game, "1 give 2S")
    assert ("JD" in seen(game, 1, "hand:1"), "2S" in seen(game, 2, "hand:2"), game.turn) == (True, True, 1)


def test_a_sold_card_goes_unseen_to_the_bottom_of_the_stock():
    game = play(table("2D 3S 8H", "KH 9H 2S", "5C 6C JD"), "2 buy JD")
    assert game.stock.cards[-1] == "JD"
    assert seen(game, 1, "stock") == []


def test_showing_is_not_waited_for_and_counts_a_card_on_offer():
    game = table("2D 3S 8H", "KH 9H 4H", "5C 6C 7C")
    assert (legal(game, 1), game.prompt(1), list(game.waiting())) == ({"show"}, None, [2])
    assert refusal(game, 0, "show") == "To show, you need three of a rank or three of a suit."
    assert play(game, "2 barter 5C, 2 show").sheet[0]["scores"] == [0, -1, 1]


@pytest.mark.parametrize(("banker", "row"), [("KD 9D 4D", [2, -1, -1]), ("2D 3S 8H", [0, -1, 1])])
def test_of_equal_hands_the_bankers_wins_and_then_the_eldests(banker, row):
    assert play(table(banker, "KH 9H 4H", "KC 9C 4C"), "1 show").sheet[0]["scores"] == row


def test_the_bankers_last_turn_brings_the_showdown_and_its_cards_are_free():
    game = table("AD KD 8H", "KH 9S 2C", "5C 6S JD", then="3H 4D 2S", preset="quick")
    assert play(game, "2 buy JD, 1 buy 2C, 0 buy 8H").sheet[0]["scores"] == [4, -2, -2]


def test_the_match_ends_when_everyone_has_banked():
    game = start("trade", 3, *[dealt("2C 2D 2H", "4C 5D 6H", "7C 8D 9H")] * 3, dealer=0)
    assert play(game, "2 show, 0 show, 1 show").winners == [0, 1, 2]


def test_the_showdown_waits_for_the_bankers_turn_in_the_last_lap():
    game = table("AD KD 8H", "KH 9S 2C", "5C 6S JD", then="3H 4D 2S 7C 8C 9C", laps=2)
    assert not play(game, "2 buy JD, 1 buy 2C, 0 buy 8H, 2 buy 3H, 1 buy 4D").sheet
    assert play(game, "0 buy 2S").sheet[0]["scores"] == [6, -3, -3]
