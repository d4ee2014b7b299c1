import pytest

from tests.games.beating.endings import with_hands
from tests.kit import dealt, legal, play, refusal, seen, start

HANDS = ("6D 7D 8D 6C QS 9S", "9D TD AS KS 7C 6H", "8C 9C TC JC QC KC")


def three(**options):
    """Spades are trumps, and the stock begins 7H 8H 9H TH."""
    return start("shark", 3, dealt(*HANDS, then="6S 7H 8H 9H TH"), **options)


def test_the_card_after_the_deal_goes_under_the_stock():
    game = three()
    assert seen(game, 2, "stock") == ["6S"] == [game.stock.cards[-1]]


def test_among_six_the_last_card_dealt_sets_the_trump():
    game = start("shark", 6)
    assert (game.trump, game.hands[5].cards.count("AS"), len(game.stock)) == ("S", 1, 0)


def test_a_lead_is_any_cards_of_one_suit():
    game = three()
    assert "done" not in legal(game, 0)
    assert legal(play(game, "0 play 7D"), 0) == {"play 6D", "play 8D", "done"}
    assert refusal(game, 0, "play 6C") == "A lead is all of one suit, here ♦."


def test_a_lead_is_no_larger_than_the_defenders_hand():
    game = play(with_hands(three(), "6D 7D 8D", "9D TD", "8C"), "0 play 6D, 0 play 7D")
    assert legal(game, 0) == {"done"}


def test_a_defender_that_beats_all_attacks_next_and_draws_last():
    game = play(three(), "0 play 6D, 0 play 7D, 0 done, 1 beat 7D 9D, 1 beat 6D TD")
    assert {"7H", "8H"} <= set(game.hands[0])
    assert {"9H", "TH"} <= set(game.hands[1])
    assert (game.turn, game.defender) == (1, 2)


@pytest.mark.parametrize(("preset", "taken"), [("shark", {"9S", "KS", "QS"}), ("king", {"QS"})])
def test_nothing_beats_the_shark(preset, taken):
    game = play(three(preset=preset), "0 play QS, 0 play 9S, 0 done, 1 beat 9S KS")
    assert legal(game, 1) == {"take"}
    play(game, "1 take")
    assert set(game.hands[1]) & {"9S", "KS", "QS"} == taken
    assert game.turn == 2


def test_the_shark_beats_as_an_ordinary_queen():
    game = play(with_hands(three(), "JS KS", "QS 6C", "8C"), "0 play JS, 0 play KS, 0 done")
    assert legal(game, 1) == {"beat JS QS", "take"}


def test_a_deal_can_end_with_no_loser():
    game = play(with_hands(start("shark", 2), "6D", "7D"), "0 play 6D, 0 done, 1 beat 6D 7D")
    assert (game.totals, game.winners) == ([0, 0], [0, 1])


def test_the_next_seat_attacks_for_a_defender_that_went_out():
    game = play(with_hands(three(), "6D 6C", "7D", "8C"), "0 play 6D, 0 done, 1 beat 6D 7D")
    assert (game.turn, game.defender) == (2, 0)
