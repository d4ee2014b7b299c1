import pytest

from app.engine import CLOCK
from tests.games.choices import choices
from tests.games.family.arranging import holding, packets, sent
from tests.kit import play, seen, start


def oink(*held, decks=(), **options):
    return holding(start("oink", 2, "", *decks, **options), "packet", *held)


def test_the_two_cards_are_shown_together_and_every_two_get_a_window():
    game = oink("8C 6C", "KH 6H")
    events = game.apply(1, "flip")
    assert not any("KH" in sent(game, viewer, events) for viewer in (0, 1))
    assert game.legal() == {0: ["flip"]}
    assert play(game, "0 flip").legal() == {0: ["oink"], 1: ["oink"], CLOCK: ["time"]}
    assert set(seen(game, 0, "table")) == {"8C", "KH"}


def test_an_oink_at_one_rank_takes_both_piles_the_takers_own_first():
    game = play(oink("7C 8C AC", "KH 8H AH"), "0 flip, 1 flip, -1 time, 0 flip, 1 flip, 1 oink")
    assert packets(game) == ["AC", "AH KH 8H 7C 8C"]
    assert game.legal() == {0: ["flip"], 1: ["flip"]}


def test_a_wrong_oink_gives_both_piles_to_the_other_seat():
    assert packets(play(oink("7C AC", "KH AH"), "0 flip, 1 flip, 1 oink")) == ["AC 7C KH", "AH"]


def test_a_seat_with_no_packet_and_no_pile_has_lost():
    assert play(oink("8C", "8H AH"), "0 flip, 1 flip, 1 oink").winners == [1]


def test_piles_are_shuffled_into_new_packets_seat_0_first():
    game = oink("7C 8C", "KH AH", decks=["8C", "AH"])
    assert packets(play(game, "0 flip, 1 flip, -1 time, 1 flip, 0 flip, -1 time")) == ["8C 7C", "AH KH"]


@pytest.mark.parametrize(("close", "winners"), [("-1 time", [0, 1]), ("0 oink", [1])])
def test_at_the_limit_packet_and_pile_count_together(close, winners):
    assert play(oink("7C 8C", "KH AH", max_flips=1), f"0 flip, 1 flip, {close}").winners == winners


@pytest.mark.parametrize(("card", "least", "most"), [("8H", 900, 999), ("KH", 1, 40)])
def test_the_bot_oinks_at_equal_ranks_and_makes_slips(card, least, most):
    game = play(oink("8C", card), "0 flip, 1 flip")
    assert least <= choices(game, 0, tries=1000).count("oink") <= most
