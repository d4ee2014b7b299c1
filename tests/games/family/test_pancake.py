from app.engine import CLOCK
from tests.games.choices import choices
from tests.games.family.arranging import holding, packets
from tests.kit import play, refusal, seen, start


def pancake(*held, decks=(), dealer=None, **options):
    return holding(start("pancake", len(held), "", *decks, dealer=dealer, **options), "packet", *held)


def test_all_cards_are_dealt():
    assert [len(packet) for packet in start("pancake", 3).packets] == [18, 17, 17]


def test_a_wrong_slap_pays_the_flipper_and_the_first_slap_on_a_jack_takes_the_pile():
    game = play(pancake("2C", "QD 3C", "4C JC 5C", dealer=0), "1 flip, 2 slap")
    assert packets(game) == ["2C", "4C 3C", "JC 5C"]
    assert game.legal() == {1: ["slap"], 0: ["slap"], CLOCK: ["time"]}
    play(game, "-1 time, 2 flip, 0 slap")
    assert (packets(game)[0], game.legal()) == ("2C QD JC", {0: ["flip"]})


def test_a_flipper_that_slaps_wrongly_pays_face_down_under_the_pile():
    game = play(pancake("QD 3C 4C", "JC 2C"), "0 flip, 0 slap")
    assert seen(game, 0, "pile") == ["QD"]
    assert refusal(game, 0, "slap") == "One try for each card."
    assert packets(play(game, "-1 time, 1 flip, 1 slap"))[1] == "2C 3C QD JC"


def test_a_seat_with_no_card_to_pay_is_out_and_is_paid_nothing():
    game = play(pancake("QD", "2C 3C", "4C"), "0 flip, 0 slap, 1 slap")
    assert (packets(game), game.pile.cards) == (["", "3C", "4C"], ("2C", "QD"))
    assert 0 not in play(game, "-1 time, 1 flip").legal()


def test_the_last_seat_in_wins_at_once():
    assert play(pancake("QD", "2C"), "0 flip, 0 slap").winners == [1]


def test_a_seat_with_no_cards_may_slap_until_another_takes_the_pile():
    moves = "0 flip, -1 time, 1 flip"
    assert packets(play(pancake("QD", "JC 2C"), f"{moves}, 0 slap")) == ["QD JC", "2C"]
    assert play(pancake("QD", "JC 2C"), f"{moves}, 1 slap").winners == [1]


def test_at_time_on_a_jack_the_flipper_takes_the_pile_as_if_it_had_slapped():
    assert play(pancake("QD", "JC"), "0 flip, -1 time, 1 flip, -1 time").winners == [1]


def test_when_all_packets_are_empty_the_pile_alone_is_shuffled_and_dealt_to_those_still_in():
    game = pancake("2C", "3C", "4C", decks=["4C 2C 3C"])
    play(game, "0 flip, 0 slap, -1 time, 1 flip, -1 time, 2 flip, -1 time")
    assert (packets(game), game.legal()) == (["", "4C 3C", "2C"], {1: ["flip"]})


def test_at_the_limit_the_largest_packet_wins_once_the_window_has_closed():
    game = play(pancake("2C 3C", "4C 5C", max_flips=1), "0 flip, 1 slap")
    assert not game.over
    assert play(game, "-1 time").winners == [0]


def test_the_easy_bot_misses_more_jacks():
    game = play(pancake("JC", "2C"), "0 flip")
    assert 100 < choices(game, 1, "easy").count("slap") < choices(game, 1).count("slap") < 200
