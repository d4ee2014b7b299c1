import pytest

from tests.kit import legal, play, refusal, seen, start


def scores(game):
    return [row["scores"] for row in game.sheet]


def test_twenty_one_wins_at_once_and_the_rest_are_compared_with_the_banker():
    game = start("point", 4, "TC 9C 9D 9H AC 9S TD 6C QC", dealer=0)
    play(game, "1 hit, 2 hit, 2 stand, 3 hit, 3 stand, 0 hit, 0 hit, 0 stand")
    assert scores(game) == [[-1, 1, -1, 1]]
    assert game.dealer == 1


@pytest.mark.parametrize(
    ("deck", "moves", "row"),
    [
        ("AC 6C AD", "0 hit", [1, -1]),
        ("AC 6C JD QD KD JH", "0 hit, 0 hit, 0 hit, 0 hit", [-1, 1]),
        ("TC 6C JD QD 6D", "0 hit, 0 hit, 0 hit", [1, -1]),
        ("6C AC AD", "0 stand, 1 hit", [-1, 1]),
        ("JC TC TD 6D", "0 stand, 1 hit, 1 hit", [1, -1]),
        ("QC JC", "0 stand, 1 stand", [1, -1]),
    ],
    ids=["two aces", "bust", "courts", "the banker's 21", "the banker busts", "the banker stands low"],
)
def test_how_a_hand_ends(deck, moves, row):
    assert scores(play(start("point", 2, deck), moves)) == [row]


@pytest.mark.parametrize(("ties", "row"), [("banker", [-1, 1]), ("push", [0, 0])])
def test_equal_counts(ties, row):
    assert scores(play(start("point", 2, "9C 9D", ties=ties), "0 stand, 1 stand")) == [row]


def test_with_a_bank_each_seat_but_the_banker_bets_first():
    game = start("point", 2, "TC 9D", preset="bank")
    assert legal(game, 0) == {f"bet {chips}" for chips in range(1, 6)}
    assert refusal(game, 0, "hit") == "Make your bet first."
    assert refusal(game, 0, "bet 6") == "A bet is from 1 to 5."
    assert scores(play(game, "0 bet 4, 0 stand, 1 stand")) == [[4, -4]]


def test_only_finished_hands_and_an_open_bankers_first_card_are_seen():
    game = play(start("point", 3, "TC 6C 7C AC 6D 8C", open_banker=True), "0 hit, 1 hit, 1 stand, 2 hit")
    assert seen(game, 2, "hand:0") == ["TC", "AC"]
    assert seen(game, 2, "hand:1") == []
    assert seen(game, 1, "hand:2") == ["7C"]
    assert seen(start("point", 2), 0, "hand:1") == []


def test_the_match_ends_when_everyone_has_banked_so_many_times():
    game = play(start("point", 2, rounds=1), "0 stand, 1 stand")
    assert not game.over
    assert play(game, "1 stand, 0 stand").winners == [0, 1]
