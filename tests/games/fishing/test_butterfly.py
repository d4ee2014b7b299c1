from random import Random

from app.games.fishing.butterfly.bot import choose
from tests.kit import dealt, legal, play, refusal, seen, start

# Nobody can capture, even from what the others spread.
BARREN = dealt("4C 4D 4H", "3C 3D 3H", "2C 2D 2H", then="KC KD KH KS QC QD QH")
EXAMPLE = dealt("5C 6C 7C", "KC KD KH", "8C QC QD", then="5D 6D 7D 8D JC JD JH")
EXAMPLE_MOVES = """0 capture 5C, 0 add 5D, 0 done, 1 spread, 2 capture 8C, 2 add 8D, 2 done,
    0 capture 6C, 0 add 6D, 0 done, 2 spread, 0 capture 7C, 0 add 7D, 0 done"""


def all_spread(game):
    for seat in game.deal_order():
        game.apply(seat, "spread")


def test_seven_cards_lie_on_the_table_or_four_among_four():
    assert [len(seen(start("butterfly", players), 0, "table")) for players in (3, 4)] == [7, 4]


def test_a_seat_that_can_capture_must_and_takes_one_group():
    game = start("butterfly", 3, dealt("5C KS JS", "KC KD KH", "8C QC QD", then="5D 2D 3D 8D JC JD JH"))
    assert legal(game, 0) == {"capture 5C", "capture JS"}
    assert refusal(game, 0, "spread") == "You can capture, so you must."
    assert legal(play(game, "0 capture 5C"), 0) == {"add 5D", "add 2D", "add 3D"}
    assert legal(play(game, "0 add 5D"), 0) == {"done"}


def test_the_third_capture_takes_the_pot():
    game = play(start("butterfly", 3, EXAMPLE), EXAMPLE_MOVES)
    assert (game.totals, game.dealer) == ([7, -4, -3], 0)


def test_the_last_seat_with_cards_goes_on_alone_and_may_capture_what_was_spread():
    game = start("butterfly", 3, dealt("4C 4D 4H", "3C 3D 3H", "8C 7C 6C", then="KC KD KH KS QC QD QH"))
    play(game, "0 spread, 1 spread, 2 capture 8C, 2 add 4C, 2 add 4D, 2 done")
    assert legal(game, 2) == {"capture 7C", "capture 6C"}


def test_a_pot_that_nobody_wins_stays():
    game = start("butterfly", 3, BARREN, BARREN, BARREN, EXAMPLE, rounds=1)
    for _ in range(3):
        all_spread(game)
    assert (game.totals, game.over) == ([-12, -12, -12], False)
    play(game, EXAMPLE_MOVES)
    assert (game.totals, game.winners) == ([31, -16, -15], [0])


def test_after_ten_more_deals_the_pot_goes_to_nobody():
    game = start("butterfly", 3, *[BARREN] * 13, rounds=1)
    for _ in range(13):
        all_spread(game)
    assert (game.totals, game.winners) == ([-52, -52, -52], [0, 1, 2])


def test_the_bot_leaves_its_other_cards_something_to_capture():
    game = start("butterfly", 3, dealt("5C 2C 3C", "KC KD KH", "8C QC QD", then="2D 3D 5D 9D JC JD JH"))
    assert choose(play(game, "0 capture 5C").observer().sight(0), "normal", Random(0)) == "add 5D"


def test_the_usual_rules_may_be_asked_for_by_name():
    assert start("butterfly", 3, preset="classic").options == start("butterfly", 3).options
