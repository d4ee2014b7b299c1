"""What each bot does in a position where its game's advice is plain."""

import pytest

from tests.games.choices import ever_chosen
from tests.kit import dealt, play, start


def test_czech_fool_keeps_a_wild_card_until_stuck_and_then_orders_its_longest_suit():
    game = start("mau-mau", 2, dealt("9C KD 8S 8H", "QD TC JH KH"), hand=4)
    assert ever_chosen(play(game, "0 play 9C"), 1) == {"play TC"}
    game = start("mau-mau", 2, dealt("8S KD 9C 8H", "QD TC JH KH"), hand=4)
    assert ever_chosen(play(game, "0 play 8S"), 1) == {"play QD H"}


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_may_may_always_says_the_right_word(level):
    game = start("mau-mau", 2, dealt("AC AD AH JH", "8D 9D TD KD"), preset="may-may", hand=4)
    play(game, "0 play AC, 0 play AD, 0 play AH, 0 play JH S")
    assert ever_chosen(game, 0, level) == {"call may-may"}


def test_chicken_takes_a_pile_that_completes_a_four():
    game = start("chicken", 2, dealt("7C 7D 7H 9C TD", "6S 8S 9S TS JS", then="7S AH"))
    assert ever_chosen(game, 0) == {"take"}


def test_domino_goes_the_longer_way():
    game = start(
        "domino", 3, dealt("4C 6D 7H 8H KS KH KD", "JC JD JH JS QC QD QH", "TC TD TH TS 2C 2D 2H", then="5S")
    )
    assert ever_chosen(game, 0) == {"play 6D"}


def test_gawkers_prefers_the_centre_and_sends_nothing_that_does_not_fit():
    assert ever_chosen(start("gawkers", 2, "TC 9D 9S"), 0) == {"shift centre"}
    assert ever_chosen(start("gawkers", 2, "TC 5D 7S"), 0, "easy") == {"turn"}


def test_cheat_lays_its_true_cards_and_doubts_what_its_own_hand_disproves():
    game = start("cheat", 3, "AC 7D AD AH AS")
    assert ever_chosen(game, 0) == {"lay AC"}
    assert ever_chosen(play(game, "0 lay AC"), 0) == {"done"}
    assert ever_chosen(play(game, "0 lay 7D, 0 lay 3C, 0 done"), 1) == {"doubt"}


def test_domino_goes_the_shorter_way_if_that_leaves_fewer_runs_in_hand():
    others = "JC JD JH JS QC QD QH", "TC TD TH TS 2C 2D 2H"
    game = start("domino", 3, dealt("6C 6D 7C 8C 9C KC KD", *others, then="7S"))
    assert ever_chosen(game, 0) <= {"play 6C", "play 6D"}
