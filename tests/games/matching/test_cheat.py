import json

import pytest

from app.engine import CLOCK, Refused
from app.engine.cards.views import events_view
from tests.kit import dealt, legal, play, refusal, seen, start

# Two at a time: seat 0 gets AC and 7D, seat 1 KC and 8D.
DOWN = "AC 7D KC 8D"


def countdown(players=3, **options):
    return start("cheat", players, DOWN, **options)


def down_to(first, **options):
    """A late position, in which seat 0 is down to these two cards."""
    game = start("cheat", 3, first, **options)
    game.table.move([card for card in game.hands[0] if card not in first], game.hands[0], game.hands[2])
    return game


def one_rank(*hands, **options):
    """The dealer, who opens, is seat 0."""
    return start("cheat", len(hands), dealt(*hands[1:], hands[0]), dealer=0, preset="same-rank", **options)


def halves(**options):
    ranks = "6789TJQKA"
    return one_rank(*(" ".join(r + s for r in ranks for s in suits) for suits in ("CD", "HS")), **options)


@pytest.mark.parametrize(
    ("players", "most", "size"), [(3, 0, 52), (4, 0, 36), (5, 3, 36), (6, 0, 104), (6, 3, 52), (7, 3, 104)]
)
def test_the_deck_suits_the_table(players, most, size):
    assert sum(map(len, start("cheat", players, most=most).hands)) == size


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (3, {"exact": True}),
        (3, {"ranks": "same"}),
        (7, {"preset": "same-rank"}),
        (3, {"preset": "same-rank", "deck": 104}),
        (3, {"preset": "same-rank", "slips": True}),
    ],
)
def test_rules_that_clash_are_refused(players, options):
    with pytest.raises(Refused):
        start("cheat", players, **options)


def test_a_group_needs_a_card_and_stops_at_its_limit():
    game = countdown(most=2)
    assert refusal(game, 0, "done") == "Lay at least one card."
    assert {"done", "lay 7D"} <= legal(play(game, "0 lay AC"), 0)
    assert legal(play(game, "0 lay 7D"), 0) == {"done"}


def test_an_exact_group_must_be_full_or_the_whole_hand():
    assert "done" not in legal(play(countdown(most=2, exact=True), "0 lay AC"), 0)
    assert legal(play(down_to("AC AD", most=3, exact=True), "0 lay AC, 0 lay AD"), 0) == {"done"}


def test_others_see_the_claim_and_its_size_but_never_the_cards():
    game = play(countdown(), "0 lay 7D, 0 done")
    assert "7D" not in json.dumps([events_view(game.history, 1), game.view(1)])
    assert seen(game, 1, "group") == [None]
    assert game.marks()[0].text["claim"] == {"id": "so-many.A", "count": 1}


def test_the_window_closes_with_the_last_pass():
    game = play(countdown(), "0 lay AC, 0 done")
    assert game.legal() == {1: ["doubt", "pass"], 2: ["doubt", "pass"], CLOCK: ["time"]}
    assert play(game, "2 pass").legal().keys() == {1, CLOCK}
    assert play(game, "1 pass").legal().keys() == {1}


def test_a_false_group_goes_back_with_the_pile_and_only_it_is_shown():
    game = play(countdown(), "0 lay 7D, 0 done, -1 time, 1 lay KC, 1 lay 8D, 1 done, 0 doubt")
    assert {"7D", "KC"} <= set(game.hands[1])
    told = json.dumps(events_view(game.history, 2))
    assert ("KC" in told, "7D" in told) == (True, False)
    assert game.turn == 2


def test_whoever_doubts_a_true_group_takes_it_and_the_next_rank_is_still_due_from_the_next_seat():
    game = play(countdown(), "0 lay AC, 0 done, 2 doubt, 1 lay KC, 1 done, 0 doubt")
    assert "AC" in game.hands[2]
    assert "KC" in game.hands[0]


def test_aces_follow_the_lowest_rank():
    game = countdown(4)
    for _ in range(9):
        play(game, f"{game.turn} {game.legal()[game.turn][0]}, {game.turn} done, -1 time")
    assert game.marks()[-1].text["rank"] == "A"


def test_a_true_last_group_wins_at_once():
    assert play(down_to("AC AD"), "0 lay AC, 0 lay AD, 0 done").winners == [0]


def test_a_false_last_group_takes_the_pile_with_no_window():
    game = play(down_to("AC KD"), "0 lay AC, 0 lay KD, 0 done")
    assert (len(game.hands[0]), game.legal().keys()) == (2, {1})


def test_a_slip_takes_the_pile_and_leaves_the_same_rank_due():
    game = countdown(4, slips=True)
    assert legal(game, 0) == {f"name {rank}" for rank in "6789TJQKA"}
    play(game, "0 name A, 0 lay AC, 0 done, -1 time")
    assert not game.marks()
    play(game, "1 name Q, 2 name K")
    assert "AC" in game.hands[1]
    assert all(move.startswith("lay") for move in game.legal()[2])


def test_in_a_stopped_deal_an_unclosed_group_counts_as_in_hand():
    assert play(countdown(4, move_limit=1), "0 lay AC").totals == [1, 1, 0, 0]


def test_with_one_rank_the_dealer_names_it_and_the_next_seat_doubts_only_before_laying():
    game = play(halves(), "0 name 9")
    assert "doubt" not in legal(game, 0)
    play(game, "0 lay 9C, 0 done")
    assert game.legal().keys() == {1}
    assert "doubt" in legal(game, 1)
    assert (
        refusal(play(game, "1 lay 9H"), 1, "doubt") == "Once you have laid a card, it is too late to doubt."
    )


def test_the_takers_fours_leave_and_the_seat_after_it_opens_with_a_rank_still_in_play():
    game = play(halves(), "0 name 9, 0 lay 9C, 0 lay 9D, 0 done, 1 doubt")
    assert len(game.hands[1]) == 16
    assert legal(game, 0) == {f"name {rank}" for rank in "678TJQKA"}


def test_hands_emptied_by_fours_at_the_deal_all_win():
    # Unshuffled, nine ranks fall to three seats in whole fours.
    game = start("cheat", 3, preset="same-rank")
    assert (game.totals, game.winners) == ([0, 0, 0], [0, 1, 2])


def test_cards_go_out_two_at_a_time_when_counting_down_and_otherwise_singly():
    assert {"AC", "7D"} <= set(countdown().hands[0])
    singly = start("cheat", 3, DOWN, preset="same-rank")
    assert ["AC" in singly.hands[0], "7D" in singly.hands[1], "KC" in singly.hands[2]] == [True] * 3


def test_a_slip_with_no_pile_costs_only_the_turn():
    game = countdown(slips=True)
    held = len(game.hands[0])
    assert (len(play(game, "0 name K").hands[0]), game.turn) == (held, 1)
    assert "lay KC" in legal(play(game, "1 name A"), 1)
