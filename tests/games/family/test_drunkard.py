import pytest

from app.engine.audience import WATCHER
from tests.games.family.arranging import holding, packets, rows, sent
from tests.kit import play, seen, start


def drunkard(*held, **options):
    return holding(start("drunkard", len(held), dealer=0, **options), "packet", *held)


def flips(game, *seats):
    return play(game, ", ".join(f"{seat} flip" for seat in seats))


@pytest.mark.parametrize(
    ("players", "options", "each"),
    [(2, {}, 18), (2, {"preset": "war"}, 16), (3, {}, 17), (8, {"deck": 32}, 6)],
)
def test_two_use_the_chosen_deck_and_more_use_52_in_equal_packets(players, options, each):
    assert [len(packet) for packet in start("drunkard", players, **options).packets] == [each] * players


def test_the_first_card_dealt_is_on_top_and_not_even_its_owner_sees_it():
    game = start("drunkard", 2, "KS 7H")
    assert seen(game, 0, "packet:0") == []
    assert seen(flips(game, 0), 1, "table") == ["KS"]


@pytest.mark.parametrize("order", [(0, 1, 0, 1), (1, 0, 1, 0)])
def test_a_dispute_is_taken_in_the_tricks_order_whoever_flips_first(order):
    game = flips(drunkard("9C 6D KS", "9H AH 7C 8C"), *order)
    assert packets(game) == ["9C 9H 6D KS AH 7C", "8C"]


def test_each_trick_starts_from_the_next_seat_that_has_cards():
    game = flips(drunkard("AC AD AH", "2C", "3C 4C 5C"), 0, 1, 2, 0, 2, 0, 2)
    assert packets(game)[0] == "AC 2C 3C 4C AD AH 5C"


def test_face_down_cards_are_shown_only_when_the_dispute_is_won():
    game = flips(drunkard("9C 6D KS", "9H AH 7C 8C"), 0, 1, 0)
    assert seen(game, 0, "table") == ["9C", "9H", None, "KS"]
    assert '["6D", "AH"]' in sent(flips(game, 1), WATCHER)


def test_only_the_tied_seats_dispute_and_only_their_new_cards_count():
    game = flips(drunkard("KC 2C 3C", "QC 5C", "KD 2D 4D"), 0, 1, 2)
    assert set(game.legal()) == {0, 2}
    assert packets(flips(game, 0, 2))[2] == "KC QC KD 2C 3C 2D 4D"


def test_a_short_seat_lays_its_last_card_face_up():
    game = flips(drunkard("9C 7D AS", "9H 7H 8H KH QH", preset="war"), 0, 1, 0, 1)
    assert packets(game) == ["9C 9H 7D AS 7H 8H KH", "QH"]


def test_the_last_card_of_a_seat_with_none_stands():
    game = flips(drunkard("9C", "9H AH 8H KH"), 0, 1)
    assert set(game.legal()) == {1}
    assert packets(flips(game, 1)) == ["9C 9H AH 8H", "KH"]


def test_the_earliest_wins_a_dispute_in_which_nobody_can_lay():
    assert flips(drunkard("9C", "9H"), 1, 0).winners == [0]


def test_the_first_card_stands_against_the_others_new_ones():
    game = flips(drunkard("9C AC", "9H 8H 7H", preset="old"), 0, 1)
    assert set(game.legal()) == {1}
    assert packets(flips(game, 1)) == ["AC 9C 9H 8H", "7H"]


def test_where_the_first_stands_tied_aces_go_to_the_earliest():
    assert packets(flips(drunkard("AC 7C", "AH 8H", preset="old"), 0, 1)) == ["7C AC AH", "8H"]


@pytest.mark.parametrize(("ace_six", "sizes"), [("ace", [3, 1]), ("six", [1, 3]), ("dispute", [1, 1])])
def test_an_ace_against_the_lowest_rank(ace_six, sizes):
    game = flips(drunkard("AC 7C", "6H 8H", ace_six=ace_six), 0, 1)
    assert [len(packet) for packet in game.packets] == sizes


def test_a_six_is_nothing_special_without_an_ace_or_in_a_deck_of_52():
    assert packets(flips(drunkard("KC 7C", "6H 8H", ace_six="six"), 0, 1))[0] == "7C KC 6H"
    assert packets(flips(drunkard("AC 7C", "6H 8H", "3C 4C", ace_six="six"), 0, 1, 2))[0] == "7C AC 6H 3C"


def test_no_ace_wins_outright_when_the_lowest_rank_disputes():
    game = drunkard("AC 7C", "AH 8H", "2C 4C", "KC 5C", ace_six="dispute", first_stands=True)
    assert set(flips(game, 0, 1, 2, 3).legal()) == {1, 2}


@pytest.mark.parametrize(("goal", "winners"), [("all", []), ("most", [0]), ("none", [1])])
def test_the_goal_decides_what_the_first_seat_out_means(goal, winners):
    assert flips(drunkard("AC", "2C", "3C 4C", goal=goal), 0, 1, 2).winners == winners


def test_the_limit_of_tricks_waits_for_a_dispute():
    game = flips(drunkard("9C 6D KS", "9H AH 7C 8C", max_tricks=1), 0, 1)
    assert not game.over
    assert rows(flips(game, 0, 1)) == [[1, 0]]


def test_the_deal_passes_left_and_equal_totals_share_the_match():
    game = flips(start("drunkard", 2, "AC 6C", "AC 6C", max_tricks=1, deals=2), 0, 1, 0, 1)
    assert (rows(game), game.winners) == ([[1, 0], [0, 1]], [0, 1])
