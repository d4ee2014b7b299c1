import pytest

from tests.games.beating.endings import with_hands
from tests.kit import dealt, legal, play, refusal, seen, start


def three(**options):
    """Spades are trumps, and the stock begins 6H 7H."""
    return start("millers", 3, dealt("9C 9D AS", "6C KC 7S", "6D 7D 8D", then="6S 6H 7H"), **options)


def shedding():
    """Seats 0 and 1 finish first, in one exchange; the hands become 9C 6C, 7D 8D, and TC AD 6H."""
    game = with_hands(three(), "9C 7D", "6C 8D", "TC AD 6H")
    return play(game, "0 play 9C, 1 play 6C, 0 play 7D, 1 play 8D")


@pytest.mark.parametrize(("card", "winner"), [("6C", 0), ("KC", 1)])
def test_the_suit_must_be_followed_and_the_higher_card_wins_both(card, winner):
    game = play(three(), "0 play 9C")
    assert legal(game, 1) == {"play 6C", "play KC"}
    assert refusal(game, 1, "take") == "You hold the suit that was led, so you must play ♣."
    play(game, f"1 play {card}")
    assert seen(game, winner, f"heap:{winner}") == ["9C", card]
    assert not any(seen(game, 2, f"heap:{winner}"))
    assert ("6H" in game.hands[0], "7H" in game.hands[1], game.turn) == (True, True, winner)


def test_without_the_suit_a_seat_trumps_or_takes_and_then_leads():
    game = play(three(), "0 play 9D")
    assert legal(game, 1) == {"play 7S", "take"}
    assert legal(play(game, "1 take"), 1) == {"play 6C", "play KC", "play 7S", "play 9D"}


def test_once_the_stock_is_empty_a_taken_card_goes_on_the_heap_and_empty_hands_are_passed_over():
    game = play(with_hands(three(), "9D", "6C 7C", "6D 7D"), "0 play 9D, 1 take")
    assert game.heaps[1].cards == ("9D",)
    play(game, "1 play 6C, 2 take, 2 play 6D")
    assert legal(game, 1) == {"take"}


def test_heaps_become_hands_and_the_first_to_finish_leads():
    game = shedding()
    assert [set(hand) for hand in game.hands] == [{"9C", "6C"}, {"7D", "8D"}, {"TC", "AD", "6H"}]
    assert game.turn == 0


def test_a_seat_that_gathered_nothing_is_out():
    game = play(with_hands(three(), "6C", "9C", "TC"), "0 play 6C, 1 play 9C")
    assert (game.in_play, game.turn) == ({1, 2}, 1)


def test_a_full_pile_is_discarded_and_the_seat_that_filled_it_leads():
    game = with_hands(shedding(), "6C", "7C 7D", "TC AD 6H")
    play(game, "0 play 6C, 1 beat 6C 7C")
    assert legal(game, 2) == {"beat 7C TC", "take"}
    assert legal(play(game, "2 beat 7C TC"), 2) == {"play AD", "play 6H"}


def test_a_take_is_one_card_and_a_seat_may_face_its_own():
    game = with_hands(shedding(), "6C 9C", "7C 7D", "TC AD 6H")
    assert legal(play(game, "0 play 6C, 1 beat 6C 7C, 2 take"), 0) == {"beat 6C 9C", "take"}


def test_the_deal_ends_as_soon_as_one_seat_is_left():
    game = play(with_hands(shedding(), "6C", "7C", "TC"), "0 play 6C, 1 beat 6C 7C")
    assert (game.totals, game.winners) == ([0, 0, 1], [0, 1])


def test_a_stopped_deal_counts_the_heaps():
    assert play(three(move_limit=2), "0 play 9C, 1 play KC").totals == [0, 1, 0]
