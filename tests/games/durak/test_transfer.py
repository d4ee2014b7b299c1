"""Handing an attack on."""

import pytest

from tests.games.durak.tables import cards, deal, english, facing, held, movers, position, scores, why
from tests.kit import legal, play


def test_a_transfer_moves_the_turn_on_one_place_and_may_be_transferred_again():
    game = play(deal(3, transfer="yes"), "0 play 7C, 1 transfer 7S")
    assert facing(game) == (1, 2)
    assert facing(play(game, "2 transfer 7H")) == (2, 0)
    assert game.unbeaten() == ["7C", "7S", "7H"]


def test_a_trump_of_the_same_rank_may_beat_or_transfer_and_the_buttons_tell_which():
    game = play(position("7C 6D 6S", "7H AS", transfer="yes"), "0 play 7C")
    captions = {move: english(game, text) for move, text in game.turn_view(1)["captions"].items()}
    assert captions == {"beat 7C 7H": "Beat 7♣", "transfer 7H": "Transfer to Ann"}


def test_whoever_transferred_last_draws_first():
    game = position("7C 6C 6D 6S", "7S", stock="AC AD AS KC KD KS 9H", transfer="yes")
    play(game, "0 play 7C, 1 transfer 7S, 0 take")
    assert (held(game, 1), held(game, 0)) == (cards("AC AD AS KC KD KS"), cards("6C 6D 6S 7C 7S 9H"))


def test_in_transfer_2_beaten_cards_stay_and_go_to_whoever_takes():
    game = position("7C 8D 6C 6D", "8C 8S AS", transfer="any")
    play(game, "0 play 7C, 1 beat 7C 8C, 0 play 8D, 1 transfer 8S, 0 take")
    assert held(game, 0) == cards("6C 6D 7C 8C 8D 8S")


def test_a_transfer_cancels_passes():
    game = position("7C 8S AC", "8C 8H AS", "8D 6C 6D 6S", transfer="any", throw_order="free")
    play(game, "0 play 7C, 1 beat 7C 8C, 0 pass, 2 play 8D, 1 transfer 8H")
    assert legal(game, 0) == {"play 8S"}


def test_the_second_bout_may_be_transferred_where_the_first_may_not():
    game = play(deal(transfer="yes", first_transfer=False), "0 play KD, 1 take, 0 pass, 0 play 7C")
    assert "transfer 7S" in legal(game, 1)


@pytest.mark.parametrize(
    ("rule", "moves", "card", "reason"),
    [
        ("no", "0 play 7C", "7S", "There is no transferring at this table."),
        ("yes", "0 play 7C", "8S", "To transfer you need another seven."),
        ("yes", "0 play 7C, 1 beat 7C 8C, 0 play 7D", "7S", "You cannot transfer once a card is beaten."),
        (
            "any",
            "0 play 7C, 1 beat 7C 8C, 0 play 7D, 0 play 8D",
            "7S",
            "Cards of different ranks cannot be transferred.",
        ),
        ("yes", "0 play 7C, 0 play 7D", "7S", "Ann holds too few cards for a transfer."),
    ],
)
def test_when_there_is_no_transfer(rule, moves, card, reason):
    game = play(position("7C 7D 8D AC", "7S 8C 8S AS", transfer=rule), moves)
    assert why(game, 1, f"transfer {card}") == reason


def test_a_transfer_needs_a_place_on_the_table():
    game = position("7C 7C 7D 7D 7S 7S", "7H AC AC AD AD AS", "6C 6C 6D 6D 6S 6S 6H", packs=2, transfer="yes")
    assert "transfer 7H" in legal(play(game, "0 play 7C, 0 play 7C, 0 play 7D, 0 play 7D, 0 play 7S"), 1)
    assert why(play(game, "0 play 7S"), 1, "transfer 7H") == "There is no place on the table for a transfer."


def test_with_refusal_the_last_card_is_sent_back_and_has_to_be_taken():
    game = play(position("7C", "7S", preset="transfer-refusal"), "0 play 7C, 1 transfer 7S")
    assert (movers(game), legal(game, 0)) == ([0], {"take"})
    assert scores(play(game, "0 take")) == [[1, 0]]


@pytest.mark.parametrize(
    ("hands", "stock"), [(("7C", "7S"), "9H"), (("7C 6C", "7S"), ""), (("7C", "7S AS", "7D"), "")]
)
def test_refusal_needs_two_seats_no_stock_and_an_empty_hand(hands, stock):
    game = play(position(*hands, stock=stock, preset="transfer-refusal"), "0 play 7C")
    if len(hands) == 3:
        play(game, "2 play 7D")
    assert legal(game, 1) == {"take"}
