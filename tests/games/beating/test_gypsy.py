import pytest

from app.engine import deck
from tests.kit import legal, play, seen, start


def ring(first, *decks, last="", players=3, **options):
    """Seat 0 deals, and the six of hearts lies in the middle."""
    named = [*first.split(), *last.split(), "6H"]
    cards = [*first.split(), *(card for card in deck(36) if card not in named), *last.split(), "6H"]
    return start("gypsy", players, " ".join(cards), *decks, dealer=0, **options)


def pull_until(game, left):
    while len(game.ring) > left:
        game.apply(game.turn, "pull 0")
    return game


def fan(card, **options):
    """The dealer has gathered 9C, 7C, QS and 6D, seat 1 TC and 8C, and the dealer offers this card first."""
    return pull_until(ring("9C 7C TC 8C JC 8D QS 6D", card, preset="simple", **options), 0)


def test_five_or_more_play_with_the_full_deck():
    assert [len(start("gypsy", players).ring) for players in (4, 5)] == [35, 51]


@pytest.mark.parametrize(
    ("cards", "winner"), [("8C JC", 1), ("JC 8C", 0), ("8C AH", 0), ("8S QS", 0), ("QS AS", 0)]
)
def test_only_a_higher_card_of_the_suit_wins_from_the_leader(cards, winner):
    game = play(ring(cards, preset="simple"), "0 pull 0, 1 pull 0")
    assert set(game.hands[winner]) == set(cards.split())
    assert game.turn == game.leader == 1


def test_a_trump_or_the_gypsy_is_kept_and_the_seat_pulls_again():
    game = play(ring("AH 8C QS 7C"), "0 pull 0, 0 pull 0, 1 pull 0, 1 pull 0")
    assert [set(hand) for hand in game.hands] == [{"AH", "8C", "7C"}, {"QS"}, set()]


def test_a_leader_with_no_reply_keeps_its_card_and_the_dealer_gets_the_middle_one():
    game = pull_until(ring("", last="AS", preset="simple"), 1)
    play(game, "2 pull 0")
    assert "AS" in game.hands[2]
    assert "6H" in game.fans[0]
    assert legal(game, 1) == {f"pull {position}" for position in range(len(game.fans[0]))}


def test_the_fan_is_pulled_in_its_shuffled_order_which_even_its_owner_does_not_see():
    game, other = fan("9C"), fan("QS")
    assert seen(game, 0, "fan:0") == seen(other, 0, "fan:0")
    assert not any(seen(game, 1, "fan:0"))
    assert seen(play(game, "1 pull 0"), 2, "table") == ["9C"]


def test_a_seat_that_beats_offers_next():
    game = play(fan("9C"), "1 pull 0, 1 beat 9C TC")
    assert (game.leader, game.turn, len(game.table.decks)) == (1, 2, 3)


def test_the_gypsy_must_be_taken_and_the_seat_after_the_taker_offers():
    game = play(fan("QS"), "1 pull 0")
    assert legal(game, 1) == {"take"}
    assert (play(game, "1 take").leader, game.turn) == (2, 0)


def test_the_gypsy_beats_nothing():
    assert not fan("9C").beats("QS", "6S", 1)


@pytest.mark.parametrize(("limit", "totals"), [(34, [1, 0, 0]), (35, [1, 0, 0]), (7, [0, 0, 0])])
def test_a_stopped_deal_is_lost_by_whoever_holds_the_gypsy(limit, totals):
    game = ring("9C 7C TC 8C JC 8D QS 6D", preset="simple", move_limit=limit)
    while not game.over:
        game.apply(game.turn, "pull 0")
    assert game.totals == totals
