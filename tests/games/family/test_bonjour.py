import pytest

from app.engine import CLOCK
from app.texts import Reader
from tests.games.choices import choices
from tests.games.family.arranging import holding, packets
from tests.kit import legal, play, start


def bonjour(*held, **options):
    return holding(start("bonjour", len(held), **options), "packet", *held)


FOUR = "slap salute madame monsieur"


def test_packets_are_equal():
    assert [len(packet) for packet in start("bonjour", 5).packets] == [7] * 5


@pytest.mark.parametrize(
    ("calls", "words"), [(4, FOUR), (6, f"{FOUR} hurray grunt"), (9, f"{FOUR} hurray grunt clap meow crow")]
)
def test_every_card_opens_a_window_with_every_call_in_use(calls, words):
    game = play(bonjour("8C 6C", "7C", calls=calls), "0 flip")
    assert legal(game, 0) == legal(game, 1) == {f"react {word}" for word in words.split()}


@pytest.mark.parametrize(
    ("rank", "call"), list(zip("AKQJT6987", f"{FOUR} hurray grunt clap meow crow".split(), strict=True))
)
def test_each_rank_has_its_call(rank, call):
    game = play(bonjour(f"{rank}C 6D", "7D", calls=9), f"0 flip, 0 react {call}")
    assert packets(game) == ["6D", f"7D {rank}C"]


@pytest.mark.parametrize(("mode", "words"), [("last", "Pardon"), ("first", "Bonjour")])
def test_the_jacks_greeting_depends_on_the_mode(mode, words):
    game = play(bonjour("JC", "7D", mode=mode), "0 flip")
    assert words in Reader("en", "bonjour").read(game.captions(0)["react monsieur"])


@pytest.mark.parametrize("card", ["KC", "8C"])
def test_a_wrong_reaction_takes_the_pile_and_the_turn_passes_left_of_the_flipper(card):
    game = play(bonjour(f"{card} 6C", "7C", "9C"), "0 flip, 2 react slap")
    assert (packets(game)[2], game.legal()) == (f"9C {card}", {1: ["flip"]})


def test_the_last_to_react_takes_the_pile():
    game = play(bonjour("AC 6C", "7C", "9C"), "0 flip, 2 react slap, 0 react slap")
    assert packets(game) == ["6C", "7C AC", "9C"]


@pytest.mark.parametrize(
    ("reactions", "taker"), [("", 1), ("1 react slap, ", 2), ("1 react slap, 2 react slap, ", 3)]
)
def test_at_time_the_first_silent_seat_from_the_flipper_takes_the_pile(reactions, taker):
    game = play(bonjour("6C 6D", "AC 7C", "8C", "9C"), f"0 flip, -1 time, 1 flip, {reactions}-1 time")
    assert packets(game)[taker].endswith("6C AC")


def test_an_empty_packet_wins_only_when_the_window_closes():
    assert not play(bonjour("AC", "7C"), "0 flip, 1 react slap").over
    assert play(bonjour("AC", "7C"), "0 flip, 0 react slap").winners == [0]
    assert play(bonjour("8C", "7C"), "0 flip, -1 time").winners == [0]


@pytest.mark.parametrize(("mode", "winners"), [("last", [0]), ("first", [1]), ("out", [0, 1])])
def test_the_limit_of_flips(mode, winners):
    assert play(bonjour("8C 6C", "7C 7D", mode=mode, max_flips=1), "0 flip, -1 time").winners == winners


def test_in_monsieur_a_wrong_call_pays_a_card_and_the_first_right_one_takes_the_pile():
    game = play(bonjour("KC 6C", "7C 7D", "8C", preset="monsieur"), "0 flip, 1 react slap, 2 react salute")
    assert packets(game) == ["7C 6C", "7D", "8C KC"]


def test_in_monsieur_the_pile_stays_at_time():
    assert play(bonjour("KC 6C", "7C", preset="monsieur"), "0 flip, -1 time").pile.cards == ("KC",)


def test_in_farmyard_a_wrong_call_puts_a_seat_out_and_the_window_closes_once_the_rest_are_right():
    game = play(
        bonjour("8C 6C", "7C", "9C", preset="farmyard"), "0 flip, 0 react meow, 2 react meow, 1 react crow"
    )
    assert (packets(game), game.pile.cards, game.legal()) == (["6C", "", "9C"], ("8C",), {2: ["flip"]})


def test_in_farmyard_the_silent_are_out_unless_all_were():
    game = play(bonjour("8C 6C", "7C", "9C", preset="farmyard"), "0 flip, -1 time, 1 flip")
    assert set(game.legal()) == {0, 1, 2, CLOCK}
    assert play(game, "2 react crow, -1 time").winners == [2]


def test_in_farmyard_the_last_seat_wins_at_once_and_all_who_outlast_the_packets_win():
    assert play(bonjour("8C", "7C", preset="farmyard"), "0 flip, 0 react slap").winners == [1]
    assert play(bonjour("8C", "7C", preset="farmyard"), "0 flip, -1 time, 1 flip, -1 time").winners == [0, 1]


@pytest.mark.parametrize("mode", ["last", "first"])
def test_a_caller_flips_the_whole_deck_and_the_cards_taken_decide_for_the_quicker_seat(mode):
    game = start("bonjour", 2, "AC AD AH AS", mode=mode, caller=True)
    for _ in range(4):
        play(game, "1 flip, 0 react slap")
    for _ in range(32):
        assert game.legal() == {1: ["flip"]}
        play(game, "1 flip, -1 time")
    assert game.winners == [0]


def test_with_a_caller_in_monsieur_a_wrong_call_costs_only_the_try():
    game = start("bonjour", 3, "AC KC", preset="monsieur", caller=True, max_flips=2)
    assert set(play(game, "2 flip, 0 react salute").legal()) == {1, 2, CLOCK}
    assert play(game, "-1 time, 2 flip, 0 react salute").winners == [0]


def test_a_caller_who_is_out_goes_on_flipping_but_does_not_react():
    game = play(
        start("bonjour", 3, "AC", preset="farmyard", caller=True), "2 flip, 2 react meow, -1 time, 2 flip"
    )
    assert set(game.legal()) == {0, 1, CLOCK}


@pytest.mark.parametrize(("card", "usual"), [("QC", "react madame"), ("TC", None)])
def test_the_bot_makes_the_cards_call_and_now_and_then_a_wrong_one(card, usual):
    made = choices(play(bonjour(card, "7C"), "0 flip"), 1, tries=1000)
    assert made.count(usual) > 900
    assert "react slap" in made
