"""What `Game` does for every game."""

import pytest

from app.engine import CLOCK, Msg, Refused
from app.engine.cards.events import Acted, Dealt
from tests.engine.toy import WHOLE_DEAL, toy
from tests.kit import play, start


def test_legal_moves_are_listed_once_and_seats_with_none_are_left_out():
    assert toy().legal() == {0: ["play TC", "play QC", "bet 1", "bet 1 H"]}


@pytest.mark.parametrize("move", ["bet 1", "bet 1 H"])
def test_a_verb_gets_numbers_as_numbers_and_its_event_keeps_the_arguments_to_itself(move):
    game = toy()
    assert game.apply(0, move)[0] == Acted(0, "bet")
    assert game.bets == {0: 1}


def test_a_deal_that_ends_is_written_and_passes_to_the_left():
    game = play(toy(deals=2, totals=[5, 7]), f"0 bet 1, {WHOLE_DEAL}")
    [row] = game.sheet
    assert (row["deal"], row["dealer"], row["scores"], row["totals"]) == (1, 1, [1, 0], [6, 7])
    assert (game.dealer, list(game.legal()), game.over) == (0, [1], False)


def test_the_history_starts_again_with_each_deal():
    first = play(toy(deals=2), WHOLE_DEAL).history[0]
    assert (type(first), first.deal) == (Dealt, 2)


@pytest.mark.parametrize(
    ("totals", "lowest_wins", "winners"), [([1, 2], False, [1]), ([1, 2], True, [0]), ([2, 2], False, [0, 1])]
)
def test_every_seat_with_the_best_total_wins(totals, lowest_wins, winners):
    game = toy(totals)
    game.lowest_wins = lowest_wins
    assert (play(game, WHOLE_DEAL).winners, game.legal()) == (winners, {})


def test_the_clock_has_a_move_only_while_a_moment_is_open():
    game = toy()
    with pytest.raises(Refused):
        game.apply(CLOCK, "time")
    assert play(game, "0 bet 1").legal()[CLOCK] == ["time"]
    assert game.apply(CLOCK, "time")[-1].text == Msg("time-is-up")
    assert CLOCK not in game.legal()


def test_the_epoch_rises_when_a_moment_or_a_deal_ends_and_not_with_a_plain_move():
    game = toy(deals=2)
    moves = ("0 play TC", "1 bet 1", "-1 time", "1 play JC, 0 play QC", "1 play KC")
    before = game.epoch
    assert [play(game, move).epoch - before for move in moves] == [0, 0, 1, 1, 2]


def test_the_reason_for_a_cut_off_lasts_until_the_next_epoch():
    game = toy(deals=2)
    before = game.epoch
    game.cut_off(Msg("gone"))
    assert (game.epoch, game.too_late) == (before + 1, Msg("gone"))
    assert play(game, WHOLE_DEAL).too_late is None


def test_a_move_is_a_gamble_or_a_reaction_as_its_verb_is_declared():
    moves = ["bet 1", "play TC", "nonsense", ""]
    assert [toy().is_gamble(move) for move in moves] == [True, False, False, False]
    donkey = start("donkey", 3)
    assert [donkey.is_reaction(move) for move in ("signal", "give AS", "")] == [
        True,
        False,
        False,
    ]


def test_watching_time_counts_each_kind_of_pause_once():
    game = toy(deals=2)
    moves = [entry.split(maxsplit=1) for entry in WHOLE_DEAL.split(", ")]
    assert game.watching_time(game.opening * 2) == 1
    assert [game.watching_time(game.apply(int(seat), move)) for seat, move in moves] == [0, 0, 0, 3]
