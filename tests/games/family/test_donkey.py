import pytest

from app.engine import Refused
from tests.games.choices import choices
from tests.games.family.arranging import marks, rows, sent
from tests.kit import dealt, legal, play, refusal, seen, start


def donkey(**options):
    return start("donkey", 4, dealt("AC AD AH AS", "KC KD KH QS", "QC QD JC JD", "QH KS JH JS"), **options)


@pytest.mark.parametrize(
    ("players", "hand", "ranks"), [(3, 4, "QKA"), (13, 4, "23456789TJQKA"), (3, 8, "9TJQKA")]
)
def test_the_deck_is_the_highest_ranks_all_dealt(players, hand, ranks):
    hands = start("donkey", players, hand=hand).hands
    assert {card[0] for cards in hands for card in cards} == set(ranks)
    assert [len(cards) for cards in hands] == [hand] * players


def test_eight_cards_each_is_for_at_most_six():
    with pytest.raises(Refused):
        start("donkey", 7, preset="gawker")


def test_the_left_neighbour_answers_unseen_and_then_has_the_turn():
    game = donkey()
    events = game.apply(0, "give AS")
    assert "AS" not in sent(game, 1, events)
    assert legal(game, 0) == {"signal"}
    events = game.apply(1, "give QS")
    assert ("QS" in game.hands[0], "give AS" in legal(game, 1)) == (True, True)
    assert not any(card in sent(game, 2, events) for card in ("AS", "QS"))


def test_everyone_may_signal_but_nobody_is_prompted_to():
    game = donkey()
    assert [legal(game, seat) for seat in (1, 2, 3)] == [{"signal"}] * 3
    assert (list(game.waiting()), game.prompt(1)) == ([0], None)


def test_a_first_signal_without_four_of_a_rank_loses_at_once():
    game = play(donkey(), "1 signal")
    assert rows(game) == [[1, 0, 1, 1]]
    assert len(seen(game, 1, "hand:0")) == 4


def test_a_card_given_counts_as_its_givers_until_the_answer():
    assert not play(donkey(), "0 give AS, 0 signal").over
    assert rows(play(donkey(), "0 give AS, 1 give QS, 0 signal")) == [[0, 1, 1, 1]]


def test_the_last_to_follow_a_signal_is_the_donkey():
    assert rows(play(donkey(), "0 signal, 3 signal, 1 signal")) == [[1, 1, 0, 1]]


def test_exchanges_go_on_past_the_limit_after_a_signal_and_at_time_all_the_slow_lose():
    game = play(donkey(max_turns=1), "0 signal, 0 give AS, 1 give QS, 2 signal")
    assert refusal(game, 2, "signal") == "You have already signalled."
    assert rows(play(game, "-1 time")) == [[1, 0, 1, 0]]


def test_at_the_limit_with_no_signal_all_lose():
    assert rows(play(donkey(max_turns=1), "0 give AS, 1 give QS")) == [[0, 0, 0, 0]]


@pytest.mark.parametrize("quiet", [True, False])
def test_a_quiet_signal_is_only_a_thumb(quiet):
    game = play(donkey(quiet=quiet), "0 signal")
    assert ("thumb", 0) in marks(game, 1)
    assert (game.moment.quiet, '"log": []' in sent(game, 1)) == (quiet, quiet)


def test_the_bot_signals_on_four_or_after_a_signal_and_now_and_then_misses_one():
    game = donkey()
    assert (set(choices(game, 0)), set(choices(game, 2))) == ({"signal"}, {None})
    assert 0 < choices(play(game, "0 signal"), 2).count(None) < 20


def test_the_bot_mostly_gives_the_rank_that_it_holds_fewest_of():
    assert 150 < choices(play(donkey(), "0 give AS"), 1).count("give QS") < 190
