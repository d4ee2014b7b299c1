import pytest

from app.engine.audience import WATCHER
from tests.games.tricks.helpers import bot_move, marks, notes, play_cards, play_out, scores, whole_suit
from tests.kit import dealt, play, seen, start


def dealer_sweeps(players):
    """The dealer holds nothing but trumps, and takes all seven tricks."""
    return dealt(*(whole_suit(suit, "89TJQKA") for suit in "CDHS"[-players:]))


def test_the_dealers_last_card_is_shown_for_trumps_and_stays_in_the_hand():
    game = start("socks", 3, dealer_sweeps(3))
    assert marks(game, viewer=WATCHER) == ["♠ trumps", "Shown: A♠"]
    assert (len(seen(game, 2, "hand:2")), seen(game, 0, "hand:2")) == (7, [])


def test_a_seat_with_seven_tricks_is_dealt_no_more():
    game = play_out(start("socks", 3, dealer_sweeps(3)))
    assert ([len(hand) for hand in game.hands], game.dealer, list(game.legal())) == ([7, 7, 0], 0, [1])
    assert marks(game, 2) == ["7 tricks", "Safe"]


def test_the_last_seat_left_pays_every_other():
    game = play_out(play_out(start("socks", 3, dealer_sweeps(3), dealer_sweeps(2), "8D")))
    assert (scores(game), game.winners) == ([[8, -16, 8]], [0, 2])
    assert (notes(game), seen(game, 0, "turned")) == (["B loses, and the card is 8♦"], ["8D"])


@pytest.mark.parametrize(
    ("card", "taps"), [("AC", 11), ("KD", 10), ("QH", 10), ("JS", 10), ("TS", 10), ("6C", 6)]
)
def test_the_card_gives_the_number_of_taps(card, taps):
    assert scores(play_out(start("socks", 2, dealer_sweeps(2), card))) == [[-taps, taps]]


def test_tricks_carry_over_and_the_round_ends_in_mid_deal():
    six_to_one = dealt("AC 8H 9H TH JH QH KH", "6C 9S TS JS QS KS AS")
    game = play_out(play(start("socks", 2, six_to_one, six_to_one), "0 play AC"))
    assert (marks(game, 0), marks(game, 1)) == (["1 of 7"], ["6 of 7"])
    assert play(game, "1 play AC, 0 play 6C").winners == [1]


def test_when_the_taker_leaves_the_next_seat_leads():
    game = start("socks", 3, dealer_sweeps(3))
    game.tricks = [0, 0, 6]
    assert list(play_cards(game, 3).legal()) == [0]
    assert seen(game, 2, "hand:2") == seen(game, 2, "put-away") == []
    assert marks(play_cards(game, 2), 0) == ["1 of 7"]


def test_a_new_round_starts_afresh_from_the_last_dealers_left():
    game = start("socks", 3, dealer_sweeps(3), dealer_sweeps(2), "8D", rounds=2)
    play_out(play_out(game))
    assert (game.over, game.dealer, [len(hand) for hand in game.hands]) == (False, 1, [7, 7, 7])
    assert marks(game, 2) == ["0 of 7"]


def test_the_bot_heads_a_trick_with_the_cheapest_card_that_does():
    game = start("socks", 2, dealt("9C 6D 7D 8D 9D TD JD", "6C TC AC 6S 7S 8S 6H"), follow="suit")
    assert bot_move(play(game, "0 play 9C"), 1) == "play TC"


def test_the_usual_rules_may_be_asked_for_by_name():
    assert start("socks", 2, preset="classic").options == start("socks", 2).options
