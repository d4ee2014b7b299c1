"""What the mahjong bots do with a given hand, and how they fare over many."""

from random import Random

import pytest
from mahjong.shanten import Shanten

from app.bots import choose
from app.bots.coach.teachers import hint
from app.games.tiles.mahjong.shapes import waits
from app.games.tiles.mahjong.tiles import KINDS, all_tiles, counted, in_order
from app.texts import Reader
from benchmarks.bots.mahjong import place_against_easy, share_won
from tests.kit.mahjong import act, hand_of


def moves_of(game, seat, level="normal"):
    return {choose(game.observer().sight(seat), level, Random(seed)) for seed in range(12)}


def hint_for(game, seat):
    move, reason = hint(game.observer().sight(seat), "expert", Random(0))
    return move, Reader("en", "mahjong").read(reason)


def test_it_declares_riichi_on_the_wider_wait():
    game = hand_of(east="123m 456m 789p 99s 35p", draws="6p")
    assert hint_for(game, 0) == (
        "riichi 3p",
        "It leaves you ready, waiting for: 4, 7 of dots. 7 of them are unseen.",
    )


def test_the_hint_names_the_discard_and_the_tiles_that_would_improve_the_hand():
    game = hand_of(east="123m 789m 23p 67s 11z 3z", draws="9s", dora="8s")
    move, reason = hint_for(game, 0)
    assert move == "discard 3z"
    assert reason.endswith("improve the hand: 1, 4 of dots, 5, 8 of bamboo. 15 of them are unseen.")


def test_the_waits_that_the_rules_find_are_those_that_complete_a_hand_for_the_library():
    random, suit, ready = Random(0), [tile for tile in all_tiles(red=False) if tile[1] == "p"], 0
    for _ in range(150):
        hand = in_order(random.sample(suit, 13))
        room = [kind for kind in KINDS[9:18] if hand.count(kind) < 4]
        complete = tuple(kind for kind in room if Shanten.calculate_shanten(counted((*hand, kind))) < 0)
        assert waits(hand) == complete, hand
        ready += bool(complete)
    assert ready > 30


@pytest.mark.parametrize(
    ("hand", "discard", "options", "answer"),
    [
        ("77z 123m 46p 79p 19s 4z 3z", "7z", {}, "pon 7z 7z"),
        ("44z 123m 46p 79p 19s 2z 3z", "4z", {}, "pass"),  # North is neither its wind nor the round's
        ("345m 456p 66s 88s 23p 9m", "6s", {}, "pon 6s 6s"),
        ("345m 456p 66s 88s 23p 9m", "6s", {"open_tanyao": False}, "pass"),
        ("123m 789p 46s 11s 9m 4z 3z", "5s", {}, "pass"),
        ("123m 789p 46s 11s 9m 4z 3z", "5s", {"scoring": "simple"}, "chi 4s 6s"),
        ("123s 789s 46s 11s 9m 4z 3z", "5s", {}, "chi 4s 6s"),
    ],
)
def test_it_calls_only_towards_a_yaku(hand, discard, options, answer):
    game = hand_of(south=hand, draws=discard, **options)
    game.apply(0, f"discard {discard}")
    assert len(game.legal()[1]) > 1
    assert moves_of(game, 1) == {answer}


def test_far_from_ready_normal_folds_against_riichi_and_easy_does_not():
    game = hand_of(east="123m 456m 789m 99s 56p", south="345s 2m 8m 1p 9p 7s 1z 2z 3z 6z 6z", draws="4s 4z")
    act(game, "0 riichi 4s")
    assert moves_of(game, 1) == {"discard 4s"}
    assert hint_for(game, 1)[1].startswith("Against riichi you are too far behind, and nobody")
    assert len(moves_of(game, 1, "easy") - {"discard 4s"}) > 1


def test_a_ready_hand_does_not_fold():
    game = hand_of(east="123m 456m 789m 99s 56p", south="345s 234m 888p 67s 22z", draws="4s 3p")
    act(game, "0 riichi 4s")
    assert moves_of(game, 1) == {"riichi 3p"}


@pytest.mark.soak
def test_normal_beats_easy_and_most_of_its_hands_are_won():
    assert place_against_easy(10).mean <= 2.3
    assert share_won(20, []).mean >= 0.7
