import pytest

from app.engine import Refused
from tests.kit import play, seen, start


def flip_all(game):
    return play(game, ", ".join(f"{seat} flip" for seat in reversed(game.legal())))


def test_the_opening_stake_is_part_of_the_first_row():
    game = flip_all(start("money-box", 3, "KD AS 6C"))
    assert (game.sheet[0]["scores"], game.chips.pot) == ([0, -4, -4], 8)


def test_what_each_card_does():
    game = flip_all(start("money-box", 12, "KC QC JC 4C 6C 8C 5C 7C 9C TC 2C 3C"))
    assert [total + 3 for total in game.totals] == [3, 2, 1, -2, -2, -2, -1, -1, -1, 0, 0, 0]


def test_nobody_sees_a_card_until_it_is_turned():
    game = play(start("money-box", 2, "KD AS"), "1 flip")
    assert (seen(game, 0, "hand:0"), seen(game, 0, "table")) == ([], ["AS"])


def test_only_what_there_is_is_taken_or_paid():
    game = flip_all(start("money-box", 3, "KD 4C 2C", totals=[0, -11, 10]))
    assert game.sheet[0]["scores"] == [1, -1, 0]


def test_a_dead_seat_gets_no_card_and_does_not_deal():
    game = flip_all(start("money-box", 3, "2C 3C", totals=[-12, 0, 0]))
    assert (game.dealer, list(game.legal())) == (1, [1, 2])


def test_an_ace_revives_a_dead_seat_once():
    game = flip_all(start("money-box", 3, "2C AC", "2C 3C 5C", "AC 2C", totals=[-12, 0, 0]))
    assert list(game.legal()) == [0, 1, 2]
    flip_all(flip_all(game))
    assert [row["scores"] for row in game.sheet] == [[1, 0, -1], [-1, 0, 0], [0, 1, -1]]


def test_the_match_ends_before_later_cards_are_settled():
    game = flip_all(start("money-box", 2, "5C AC", chips=4))
    assert (game.totals, game.winners) == ([-4, 4], [1])


def test_at_the_limit_of_deals_the_highest_totals_win_and_the_box_goes_to_nobody():
    game = flip_all(start("money-box", 3, "JC JD 2C", max_deals=1))
    assert (game.totals, game.winners) == ([-2, -2, -3], [0, 1])


def test_totals_that_leave_one_seat_chips_end_the_match_and_those_that_leave_none_are_refused():
    assert start("money-box", 2, totals=[-12, 3]).totals == [-12, 12]
    with pytest.raises(Refused):
        start("money-box", 2, totals=[-12, -12])
