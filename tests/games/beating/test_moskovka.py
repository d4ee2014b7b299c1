import pytest

from app.engine import Refused
from tests.games.beating.endings import with_hands
from tests.kit import legal, play, seen, start


def holding(*hands, **options):
    return with_hands(start("moskovka", len(hands), **options), *hands)


def test_the_short_deck_is_for_two_or_three():
    assert len(start("moskovka", 3, deck=32).stock) == 5
    with pytest.raises(Refused):
        start("moskovka", 4, deck=32)


def test_everyone_elses_cards_of_the_rank_fly_to_the_table():
    game = play(holding("7C 7D 8C", "7H 9C", "7S 9D"), "0 play 7C")
    assert legal(game, 0) == {"play 7D", "done"}
    assert set(seen(play(game, "0 done"), 2, "table")) == {"7C", "7H", "7S"}
    assert "7D" in game.hands[0]


def test_a_defender_left_with_no_cards_can_only_take_and_others_go_out_afterwards():
    game = play(holding("7C 7D 8C", "7H", "7S"), "0 play 7C, 0 play 7D, 0 done")
    assert (legal(game, 1), game.in_play) == ({"take"}, {0, 1, 2})
    assert (play(game, "1 take").in_play, game.turn) == ({0, 1}, 0)


@pytest.mark.parametrize(("take", "hand"), [("all", {"7C", "9C", "7H", "6D"}), ("unbeaten", {"7H", "6D"})])
def test_what_a_defender_picks_up(take, hand):
    game = play(holding("7C 8C", "7H 9C 6D", take=take), "0 play 7C, 0 done, 1 beat 7C 9C, 1 take")
    assert set(game.hands[1]) == hand


@pytest.mark.parametrize(("refill", "sizes"), [(True, [9, 10]), (False, [8, 10])])
def test_hands_are_refilled_to_nine(refill, sizes):
    game = play(start("moskovka", 2, refill=refill), "0 play 6C, 0 done, 1 take")
    assert [len(hand) for hand in game.hands] == sizes
