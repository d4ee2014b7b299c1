import pytest

from app.engine import Refused
from app.engine.audience import WATCHER
from tests.games.family.arranging import marks, rows, sent
from tests.kit import play, start


def throws(game, *shapes):
    return play(game, ", ".join(f"{seat} throw {shape}" for seat, shape in enumerate(shapes) if shape))


@pytest.mark.parametrize("shapes", [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_what_beats_what(shapes):
    assert throws(start("janken", 2), *shapes).winners == [0]
    assert throws(start("janken", 2), *reversed(shapes)).winners == [1]


def test_the_others_see_only_that_a_seat_has_thrown():
    game = start("janken", 3)
    events = game.apply(1, "throw rock")
    assert ["rock" in sent(game, viewer, events) for viewer in (0, 1, WATCHER)] == [False, True, False]
    assert (("ready", 1) in marks(game, 0), set(game.legal())) == (True, {0, 2})


@pytest.mark.parametrize("shapes", [("rock", "rock", "rock"), ("rock", "scissors", "paper")])
def test_one_shape_or_three_put_nobody_out(shapes):
    assert set(throws(start("janken", 3), *shapes).legal()) == {0, 1, 2}


def test_those_left_throw_again_and_all_are_back_for_the_next_bout():
    game = throws(start("janken", 3, target=2), "rock", "scissors", "rock")
    assert set(game.legal()) == {0, 2}
    assert rows(throws(game, "rock", None, "paper")) == [[0, 0, 1]]
    assert throws(game, "rock", "rock", "paper").winners == [2]


def test_at_the_limit_all_who_are_left_win_the_bout():
    assert rows(throws(start("janken", 3, max_throws=1), "rock", "scissors", "rock")) == [[1, 0, 1]]


def test_there_is_no_shuffle_and_no_number_of_deals():
    assert start("janken", 2).table.decks == []
    with pytest.raises(Refused):
        start("janken", 2, deals=2)
