import pytest

from app.engine import deck
from tests.games.family.arranging import holding, packets
from tests.kit import play, start


def giveaways(*held, **options):
    return holding(start("giveaways", 2, **options), "packet", *held)


def test_each_seat_has_a_whole_deck_and_the_eldests_is_shuffled_first():
    game = start("giveaways", 2, "9H", "9H 7S", dealer=0, deck=36)
    assert [packet.cards[:2] for packet in game.packets] == [("9H", "7S"), ("9H", "6C")]
    assert [sorted(packet) for packet in game.packets] == [sorted(deck(36))] * 2
    assert game.legal() == {1: ["flip"]}


def test_a_king_costs_two_cards_and_its_owner_takes_the_pile_and_flips_next():
    game = play(giveaways("KC 3C", "AC 5C 6C"), "0 flip, 1 flip, 1 flip")
    assert packets(game) == ["3C KC AC 5C", "6C"]
    assert set(game.legal()) == {0}


def test_an_ace_costs_three():
    game = play(giveaways("2C 4C 5C 6C 7C", "AC 3C"), "0 flip, 1 flip, 0 flip, 0 flip, 0 flip")
    assert packets(game) == ["7C", "3C 2C AC 4C 5C 6C"]


def test_with_counter_a_king_paid_turns_the_debt_round():
    game = play(giveaways("AC 2C 3C 4C", "KC 5C", counter=True), "0 flip, 1 flip, 0 flip, 0 flip")
    assert packets(game) == ["4C", "5C AC KC 2C 3C"]


@pytest.mark.parametrize(("goal", "winner"), [("none", 0), ("all", 1)])
def test_an_empty_packet_ends_the_deal(goal, winner):
    assert play(giveaways("2C", "3C 4C", goal=goal), "0 flip").winners == [winner]


def test_a_seat_that_is_owed_cards_has_not_finished_but_one_that_runs_out_paying_has():
    game = play(giveaways("AC", "2C"), "0 flip")
    assert not game.over
    assert play(game, "1 flip").winners == [1]


def test_a_countered_seat_with_no_cards_has_finished():
    assert play(giveaways("AC", "KC", counter=True), "0 flip, 1 flip").winners == [0]


@pytest.mark.parametrize(("goal", "winner"), [("none", 0), ("all", 1)])
def test_at_the_limit_the_packets_decide_and_not_the_pile(goal, winner):
    assert play(giveaways("KC 2C", "3C 4C", goal=goal, max_flips=1), "0 flip").winners == [winner]
