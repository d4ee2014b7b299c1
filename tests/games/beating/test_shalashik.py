from tests.games.beating.endings import with_hands
from tests.kit import legal, play, seen, start

# The roof is an ace, and the three props lie first in the heap.
DECK = "6C 7C 8C 9C AC AD AH AS"


def holding(*hands, **options):
    return with_hands(start("shalashik", len(hands), **options), *hands)


def test_nobody_sees_the_hut_the_heap_or_what_another_pulls():
    game = play(start("shalashik", 2, DECK), "0 pull 1")
    assert seen(game, 0, "hand:0") == ["AH"]
    assert not any(seen(game, 1, "hand:0") + seen(game, 1, "hut") + seen(game, 1, "heap"))
    assert legal(game, 1) == {f"pull {position}" for position in range(30)}


def test_the_hut_falls_on_the_seat_that_pulls_the_last_prop():
    game = play(start("shalashik", 2, DECK), "0 pull 0, 1 pull 0, 0 pull 9")
    assert game.hut
    play(game, "1 pull 0")
    assert [len(hand) for hand in game.hands] == [2, 34]
    assert list(game.legal()) == [1]


def test_a_first_pull_is_safe_and_has_no_clock():
    game = play(start("shalashik", 3, DECK), "0 pull 0, 1 pull 0")
    assert legal(game, -1) == set()
    play(game, "2 pull 0, 0 pull 9")
    assert [len(hand) for hand in game.hands] == [34, 1, 1]


def test_the_hut_falls_on_a_seat_that_is_too_slow():
    game = play(start("shalashik", 2, DECK), "0 pull 9, 1 pull 9, -1 time")
    assert [len(hand) for hand in game.hands] == [35, 1]
    assert "play AS" in legal(game, 0)


def test_a_take_is_three_cards_and_the_next_seat_faces_what_is_uncovered():
    game = holding("6C 9D JH 6H", "7C 8D AS", "TD TH 6S")
    play(game, "0 play 6C")
    assert legal(game, 1) == {"beat 6C 7C", "take"}
    play(game, "1 beat 6C 7C, 1 play 8D, 2 beat 8D TD, 2 play TH, 0 take")
    assert game.pile.cards == ("6C", "7C")
    assert legal(game, 1) == {"take"}
    assert "play 6S" in legal(play(game, "1 take"), 2)


def test_the_first_seat_out_scores_the_other_hands():
    game = play(holding("6C AS 7D", "7C", "KH JC TC"), "0 play 6C, 1 beat 6C 7C")
    assert (game.totals, game.winners) == ([0, 34, 0], [1])


def test_a_stopped_deal_scores_nothing_and_passes_left():
    game = play(start("shalashik", 2, move_limit=3, deals=2), "0 pull 9, 1 pull 9, -1 time")
    assert (game.sheet[0]["scores"], game.dealer) == ([0, 0], 0)
