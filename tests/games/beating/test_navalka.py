from app.engine import deck
from tests.kit import dealt, legal, play, seen, start

# The ace of spades stays at the bottom, so spades are trumps.
DECK = dealt("6C 7C 8C 9C TC", "JC QC 6S 6H 7H")


def test_the_bottom_card_is_shown_and_stays_there():
    game = start("navalka", 2, DECK)
    assert seen(game, 0, "stock") == ["AS"] == [game.stock.cards[-1]]
    assert legal(play(game, "0 play 6C"), 1) == {"beat 6C JC", "beat 6C QC", "beat 6C 6S", "take"}


def test_a_seat_draws_as_many_as_it_played_however_many_it_holds():
    game = play(start("navalka", 2, DECK), "0 play 6C, 1 beat 6C JC")
    assert [len(hand) for hand in game.hands] == [5, 4]
    play(game, "1 play 6H, 0 take")
    assert [len(hand) for hand in game.hands] == [8, 5]
    play(game, "1 play QC, 0 beat QC KC, 0 play 7C")
    assert [len(hand) for hand in game.hands] == [8, 5]


def test_in_the_open_game_a_taker_gets_the_top_card_and_the_rest_is_discarded():
    game = play(start("navalka", 2, preset="open"), "0 play 6C, 1 beat 6C 7C, 1 play 9C, 0 take")
    assert (len(game.hands[0]), set(game.discard)) == (18, {"6C", "7C"})
    assert "play JC" in legal(game, 1)
    assert seen(game, 0, "hand:1") == seen(game, 0, "discard") == []


def test_an_open_deal_that_leaves_a_seat_without_trumps_is_thrown_in():
    cards = deck(36)
    no_spades = dealt(" ".join(cards[:18]), " ".join(cards[18:]))
    game = start("navalka", 2, no_spades, "AH", preset="open")
    assert (len(game.table.decks), game.dealer, game.sheet) == (2, 1, [])
    assert "AH" in game.hands[0]
