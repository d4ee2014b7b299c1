"""Leads of several cards."""

import pytest

from tests.games.durak.tables import facing, movers, position, prompt, why
from tests.kit import legal, play

DEFENDER = "8C 8D 8S TC TD TS"


def leading(lead, hand, laid="", defender=DEFENDER):
    game = position(hand, defender, lead=lead, throw_in="none")
    return play(game, ", ".join(f"0 play {card}" for card in laid.split())) if laid else game


@pytest.mark.parametrize(
    ("lead", "hand", "laid", "then"),
    [
        ("pair", "6C 6D 6S 7C", "6C", "6D 6S done"),
        ("pair", "6C 6D 6S 7C", "7C", "done"),
        ("rank", "6C 6D 6S 6H 7C", "6C 6D 6S", "6H done"),
        ("five", "6C 6D 7C 9C", "7C", "6C 6D done"),
        ("five", "6C 6D 7C 9C", "7C 6C", "6D"),
        ("five", "6C 6D 7C 9C", "6C 6D 7C", "done"),
        ("five", "6C 6D 6S 7C 9C", "6C 6D 6S", "done"),
        ("five", "6C 6D 6S 6H 7C", "6C 6D 6S 6H", "7C done"),
        ("five", "6C 6D 7C 7D 9C JC", "6C 7C 9C", "6D 7D"),
        ("odd", "6C 6D 7C", "6C 6D", "7C"),
        ("odd", "6C 7D 9S", "6C", "done"),
        ("odd", "6C 6D 7C 7D 9C", "6C 6D 7C 7D", "9C"),
        ("odd", "6C 6D 7C 9D JS", "6C 6D 7C", "done"),
        ("english", "6C 6D 7C", "", "6C 6D"),
        ("english", "6C 6D 6S 7C", "6C", "6D 6S"),
        ("three", "6C 7D 9S JC", "6C 7D", "9S JC"),
    ],
)
def test_a_card_may_be_laid_if_a_whole_lead_can_still_be_made(lead, hand, laid, then):
    game = leading(lead, hand, laid)
    assert movers(game) == [0]
    assert {move.removeprefix("play ") for move in legal(game, 0)} == set(then.split())


@pytest.mark.parametrize(
    ("lead", "hand", "laid", "defender"),
    [
        ("pair", "6C 6D 6S", "6C 6D", DEFENDER),
        ("pair", "6C", "6C", DEFENDER),
        ("rank", "6C 6D 6S", "6C 6D", "8C 8D"),
        ("five", "6C 6D 7C 7D 9C JC", "6C 6D 7C 7D 9C", DEFENDER),
        ("odd", "6C 6D 7C 7D 9C", "6C 6D 7C", "8C 8D 8S TC"),
        ("odd", "6C 6D 7C", "6C", "8C 8D"),
        ("three", "6C 7D 9S", "6C 7D", "8C 8D"),
        ("english", "6C 6D", "6C", "8C"),
    ],
)
def test_a_lead_closes_by_itself_at_the_largest_size_that_both_hands_allow(lead, hand, laid, defender):
    assert movers(leading(lead, hand, laid, defender)) == [1]


def test_a_lead_that_cannot_grow_still_waits_for_done_so_as_not_to_show_the_hand():
    game = leading("pair", "6C 7D", "6C")
    assert (game.waiting(), prompt(game, 0)) == ([0], "Nothing to add: close your lead")
    assert movers(play(game, "0 done")) == [1]


def test_nobody_throws_in_before_the_lead_is_closed():
    game = play(position("6C 6D", DEFENDER, "6S 7C", lead="pair", throw_order="free"), "0 play 6C")
    assert movers(game) == [0]
    assert movers(play(game, "0 done")) == [0, 1, 2]


def test_without_a_pair_the_english_lead_passes_on_and_comes_back_as_a_single_card():
    game = position("6C 7D", "8C 9D", "TC JD", preset="english")
    assert legal(game, 0) == {"pass"}
    assert facing(play(game, "0 pass")) == (1, 2)
    assert legal(play(game, "1 pass, 2 pass"), 0) == {"play 6C", "play 7D"}


def test_a_bout_wipes_out_english_passes():
    game = position("6C 9H TH JD", "8C 8D AS KS", preset="english")
    play(game, "0 pass, 1 play 8C, 1 play 8D, 0 beat 8C 9H, 0 beat 8D TH")
    assert legal(game, 0) == {"pass"}


@pytest.mark.parametrize(
    ("lead", "laid", "move", "reason"),
    [
        ("pair", "6C", "play 7C", "A lead is one card, or two of one rank."),
        ("odd", "6C 6D", "done", "A lead is one card, a pair and a card, or two pairs and a card."),
        ("english", "", "play 7C", "Only a pair may be led."),
        ("three", "6C", "done", "Three cards must be led, or as many as both hands allow."),
    ],
)
def test_a_wrong_lead_is_told_what_a_lead_is(lead, laid, move, reason):
    assert why(leading(lead, "6C 6D 7C", laid), 0, move) == reason
