from random import Random

import pytest

from app.engine import Refused
from app.engine.audience import WATCHER
from app.games.beating.your_trumps.bot import choose
from tests.games.beating.endings import with_hands
from tests.kit import legal, play, refusal, seen, start


def holding(*hands, **options):
    """Seat 0 has hearts for trumps, seat 1 spades, and seat 2 clubs."""
    game = start("your-trumps", len(hands), **options)
    for seat in game.seats:
        game.apply(seat, f"trump {'HSC'[seat]}")
    return with_hands(game, *hands)


def test_every_seat_chooses_a_free_suit_before_any_card_is_dealt():
    game = play(start("your-trumps", 4), "0 trump H, 1 trump S, 2 trump C")
    assert legal(game, 3) == {"trump D"}
    assert not any(game.hands)
    assert [len(hand) for hand in play(game, "3 trump D").hands] == [9, 9, 9, 9]


def test_the_whole_deck_is_dealt_even_unequally():
    game = play(start("your-trumps", 3, deck=28), "0 trump H, 1 trump S, 2 trump C")
    assert [len(hand) for hand in game.hands] == [10, 9, 9]
    assert seen(game, 0, "hand:1") == []


def test_beating_goes_by_the_trumps_of_the_seat_that_beats():
    game = play(holding("KH 9S 6C", "6S TS AH 7H AD"), "0 play KH")
    assert legal(game, 1) == {"beat KH 6S", "beat KH TS", "beat KH AH", "take"}
    game = play(holding("KH 9S 6C", "6S TS AH 7H AD"), "0 play 9S")
    assert legal(game, 1) == {"beat 9S TS", "take"}
    assert refusal(game, 1, "beat 9S AH") == "A♥ does not beat 9♠."


def test_a_card_must_be_piled_after_beating_and_a_taker_gets_the_whole_pile():
    game = play(holding("6D 7C", "7D AS 8C", "9D"), "0 play 6D, 1 beat 6D 7D")
    assert legal(game, 1) == {"play AS", "play 8C"}
    play(game, "1 play AS, 2 take")
    assert set(game.hands[2]) == {"9D", "6D", "7D", "AS"}
    assert legal(game, 0) == {"play 7C"}


def test_the_next_seat_faces_the_card_that_a_seat_went_out_with():
    game = play(holding("6D 7C", "7D", "9D AS"), "0 play 6D, 1 beat 6D 7D")
    assert legal(game, 2) == {"beat 7D 9D", "take"}


def test_there_is_no_last_reply_and_the_loser_deals_with_the_same_trumps():
    game = play(holding("6D", "7D", deals=2), "0 play 6D")
    assert (game.totals, game.dealer, game.over) == ([0, 1], 1, False)
    assert "play 6C" in legal(game, 0)


@pytest.mark.parametrize(("second", "totals", "winners"), [("7D 8D", [0, 1], [0]), ("7D", [0, 0], [0, 1])])
def test_a_stopped_deal_is_lost_by_the_one_largest_hand(second, totals, winners):
    game = play(holding("6D 6C", second, move_limit=1), "0 play 6D")
    assert (game.totals, game.winners) == (totals, winners)


def test_mirrored_hands_are_images_of_each_other_and_lie_face_up():
    game = play(start("your-trumps", 2, "KD", preset="challenge"), "0 trump D")
    assert legal(game, 1) == {"trump C", "trump S"}
    play(game, "1 trump S")
    first, second = (set(seen(game, WATCHER, f"hand:{seat}")) for seat in (0, 1))
    assert {"KD", "9C"} <= first
    assert second == {card.translate(str.maketrans("DSHC", "SDCH")) for card in first}
    assert len(first) == 16


def test_the_mirror_deal_is_for_two():
    with pytest.raises(Refused):
        start("your-trumps", 3, mirror=True)


def test_a_bot_that_has_been_here_before_chooses_at_random():
    game = holding("6D AC KC", "7C AD", "7S 8S")

    def choices():
        return {choose(game.observer().sight(0), "normal", Random(seed)) for seed in range(12)}

    assert choices() == {"play 6D"}
    play(game, "0 play 6D, 1 take, 2 play 7S, 0 take, 1 play 6D, 2 take, 0 play 7S, 1 take")
    play(game, "2 play 6D, 0 take, 1 play 7S, 2 take")
    assert choices() == {"play 6D", "play AC", "play KC"}
