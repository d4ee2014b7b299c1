"""Ranking the seats, and the end of a match as the `Game` protocol gives it."""

import pytest

from app.engine import Refused
from app.engine.outcome import ABANDONED, Outcome, rank_seats
from tests.engine.toy import WHOLE_DEAL, toy
from tests.kit import play

ALONE, PAIRS = [[0], [1], [2], [3]], [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    ("sides", "totals", "winners", "lowest_wins", "forfeited", "ranks"),
    [
        pytest.param(ALONE, [5, 9, 1, 7], [1], False, [], (2, 0, 3, 1), id="highest wins"),
        pytest.param(ALONE, [5, 9, 1, 7], [2], True, [], (1, 3, 0, 2), id="lowest wins"),
        pytest.param(ALONE, [9, 5, 5, 1], [0], False, [], (0, 1, 1, 3), id="level totals share a rank"),
        pytest.param(ALONE, [9, 9, 5, 1], [0, 1], False, [], (0, 0, 2, 3), id="two winners"),
        pytest.param(ALONE, [5, 9, 1, 7], [2], False, [], (3, 1, 0, 2), id="a winner with a poor total"),
        pytest.param(PAIRS, [5, 9, 5, 9], [1, 3], False, [], (1, 0, 1, 0), id="partners count once"),
        pytest.param(ALONE, [5, 9, 1, 7], [1], False, [1], (1, 3, 2, 0), id="the winner had forfeited"),
        pytest.param(ALONE, [5, 9, 1, 7], [], False, [3, 0], (2, 0, 1, 3), id="the first to forfeit is last"),
        pytest.param(PAIRS, [5, 9, 5, 9], [1, 3], False, [3], (0, 1, 0, 1), id="a partner's forfeit"),
        pytest.param(PAIRS, [5, 9, 5, 9], [], False, [0, 1, 2], (1, 0, 1, 0), id="a side's first forfeit"),
    ],
)
def test_ranks(sides, totals, winners, lowest_wins, forfeited, ranks):
    assert rank_seats(sides, totals, winners, lowest_wins=lowest_wins, forfeited=forfeited) == ranks


def test_the_winners_are_those_whom_nobody_beat():
    assert (Outcome((0, 2, 0), "played").winners, ABANDONED.winners) == ([0, 2], [])


def test_a_game_has_an_outcome_once_it_is_over():
    game = toy([3, 4])
    assert game.outcome() is None
    assert play(game, WHOLE_DEAL).outcome() == Outcome((1, 0), "played")


def test_overruling_ends_a_match_in_progress_and_its_open_moment():
    game = play(toy([3, 4]), "0 bet 1")
    epoch, events = game.epoch, game.overrule([0])
    verdict = {"text": {"id": "verdict.wins", "seats": [0], "count": 1}, "why": None, "occasion": None}
    assert game.replay_view(events) == [{"event": "end", "winners": [0], "verdict": verdict}]
    assert game.history[-len(events) :] == events
    assert (game.over, game.legal(), game.moment, game.outcome().ranks) == (True, {}, None, (0, 1))
    assert (game.sheet, game.totals, game.epoch > epoch) == ([], [3, 4], True)
    with pytest.raises(Refused):
        game.apply(0, "play TC")


def test_overruling_a_match_that_has_just_ended_replaces_its_winners_everywhere():
    game = play(toy([3, 4]), "0 play TC, 1 play JC, 0 play QC")
    events = game.apply(1, "play KC")
    assert (game.winners, game.overrule([0])) == ([1], [])
    for recorded in (events, game.history):
        assert [event["winners"] for event in game.replay_view(recorded) if "winners" in event] == [[0]]
    assert game.view(1)["winners"] == game.outcome().winners == [0]
