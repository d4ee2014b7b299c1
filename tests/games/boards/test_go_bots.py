"""Go's bots, and the guess at the dead stones."""

from random import Random

import pytest

from app.bots import choose, settle
from app.bots.arena import BotTable
from app.games import find_game
from app.games.boards.go.fates import final_fates
from app.games.boards.go.grid import grid_of
from app.games.boards.go.reading import Reading
from tests.games.boards.go_tables import english, pictured, place, points_of, signs
from tests.kit import legal, play, start

LEVELS = ["easy", "normal"]

# Black is ahead by 4.5 points with the dead stones marked, and far behind with none.
FINISHED = """
. . . . X O . . .
. o o . X O . . .
. . . . X O . . .
. . . . X O . . .
. . . . X O . . .
. . . . X O . . .
. . . . X O . . .
. . . . X O . . .
. . . . X O . . .
"""
ONE_EYE = """
. . . . . . X O .
. . . . . . X O .
. . . . . . X O .
. . . . . . X O .
. . . . . . X O .
. . . . . . X O O
X X X X X . X O .
o o o o X . X O .
. X . o X . X O .
"""
SEKI = """
. . . . . . X . .
. . . . . . X . .
. . . . . . X . .
. . . . . . X . .
. . . . . . X . .
. . . . . . X . .
X X X X X X X . .
O O O O O O X . .
. X X X . O X . .
"""
TWO_EYES = """
. . . . . . . . .
. . . . . . . x .
O O O O O O O O O
X X X X X X X X X
. . . . . . . . .
. . . . . . . . .
X X X X X . . o .
O O O O X . . . .
. O . O X . . . .
"""


def ask(game, seat, level="normal", playouts=200, seed=0):
    return choose(game.sight(seat), level, Random(seed), playouts=playouts)


def marking(picture=FINISHED, **options):
    return place(pictured(picture, **options), "pass pass")


def let_act(game, seat):
    """The bot's moves, until it agrees or resumes."""
    moves = []
    while game.is_marking and (move := ask(game, seat)):
        moves.append(move)
        game.apply(seat, move)
    return moves


@pytest.mark.parametrize(
    "picture", [FINISHED, ONE_EYE, SEKI, TWO_EYES], ids=["lone", "one eye", "seki", "two eyes"]
)
def test_the_guess_finds_the_dead_stones_from_any_marks(picture):
    game = marking(picture)
    game.apply(1, min(move for move in legal(game, 1) if move.startswith("mark")))
    for move in settle(game.sight(0), Random(0)):
        game.apply(0, move)
    assert signs(game, "dead") == points_of(picture, "xo")
    final_fates.cache_clear()
    assert settle(game.sight(1), Random(1)) == []


@pytest.mark.parametrize("seat", [0, 1], ids=["the winner", "the loser"])
def test_a_bot_marks_the_dead_stones_whoever_wins_and_then_only_waits(seat):
    game = marking()
    assert let_act(game, seat)[-1] == "agree"
    assert signs(game, "dead") == {"b8", "c8"}
    assert play(game, f"{1 - seat} agree").winners == [0]


def test_a_bot_accepts_marks_that_do_not_change_the_winner():
    game = marking(komi=-100)
    let_act(game, 0)
    assert let_act(play(game, "1 mark b8"), 0) == ["agree"]


def test_a_bot_does_not_take_a_win_that_is_marked_by_mistake():
    game = play(marking(), "0 mark b8, 0 mark e5")
    let_act(game, 1)
    assert signs(game, "dead") == {"b8", "c8"}


def test_a_bot_corrects_a_chain_once_and_then_plays_on_and_captures_it():
    game = marking(counting="chinese")
    let_act(game, 0)
    assert let_act(play(game, "1 mark b8"), 0)[-1] == "agree"
    assert let_act(play(game, "1 mark b8"), 0) == ["resume"]
    while not game.is_marking:
        game.apply(0, ask(game, 0))
        if not game.is_marking:
            game.apply(1, "pass")
    assert game.prisoners["b"] == 2


def test_with_no_resume_left_a_bot_signs_no_false_result_and_leaves_the_opponent_a_way_to_end():
    game = place(play(marking(), "0 resume"), "pass pass")
    for _ in range(4):
        assert let_act(play(game, "1 mark e5"), 0)[-1] == "agree"
        assert signs(game, "dead") == {"b8", "c8"}
        assert {"agree", "resume"} <= legal(game, 1)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_captures_dead_stones_when_no_marking_will_follow(level):
    game = marking()
    game.apply(-1, "time")
    while not game.over:
        game.apply(0, ask(game, 0, level))
        if not game.over:
            game.apply(1, "pass")
    assert game.prisoners["b"] == 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("first", ["black", "white"])
def test_a_bot_passes_back_when_the_game_is_over_even_if_it_has_lost(level, first):
    game = place(pictured(FINISHED, first), "pass")
    assert ask(game, game.waiting()[0], level) == "pass"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("playouts", [1, 100])
def test_a_bot_does_not_give_up_against_a_handicap(level, playouts):
    game = start("go", 2, handicap=9)
    assert ask(game, 1, level, playouts) != "pass"
    assert ask(place(game, "b2 pass"), 1, level, playouts) != "pass"


def test_a_bot_closes_its_border_before_it_passes():
    game = place(pictured(FINISHED.replace("o", ".").replace("X", ".", 1), "white"), "pass")
    assert ask(game, 0) == "place e9"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("goal", ["territory", "capture"])
@pytest.mark.parametrize("playouts", [1, 100])
def test_a_bot_never_fills_its_own_eyes(level, goal, playouts):
    rows = ["X X X X X O O O O", "X . X . X O . O O"] * 4 + ["X X X X X O O O O"]
    assert ask(pictured("\n".join(rows), goal=goal), 0, level, playouts) == "pass"


@pytest.mark.parametrize("goal", ["territory", "capture"])
@pytest.mark.parametrize(
    ("to_move", "reason"), [("black", "It captures 3 stones"), ("white", "It gets your stones out of atari")]
)
def test_a_bot_captures_and_escapes_and_a_hint_says_so(goal, to_move, reason):
    picture = ". . . X X X . .\n. . X O O O . O\n. . . X X X . .\n.\n.\n."
    game = pictured(picture, to_move, goal=goal)
    seat = game.waiting()[0]
    assert ask(game, seat, playouts=1) == "place g5"
    assert english(find_game("go").explain(game.sight(seat), "place g5")) == reason


@pytest.mark.parametrize(("breaker", "is_caught"), [([], True), (["q16"], False)])
def test_a_ladder_is_read_across_the_board(breaker, is_caught):
    grid = grid_of(19)
    black, white = grid.points(["c4", "d3", "e3", "d5"]), grid.points(["d4", *breaker])
    assert any(Reading(grid).escapes(white, black, grid.bit["d4"])) != is_caught


def test_a_bot_does_not_run_in_a_ladder_that_it_loses():
    game = start("go", 2, size=19, position="black c4 d3 e3 d5; white d4; white to move")
    assert "place e4" not in {ask(game, 1, playouts=1, seed=seed) for seed in range(5)}


def test_in_capture_go_a_bot_finds_a_double_atari():
    game = pictured(". . X . .\n. X O . .\n. . . O X\n. . . X .\n.\n.", goal="capture")
    assert ask(game, 0) in ("place c4", "place d5")


@pytest.mark.parametrize("size", [13, 19])
def test_the_first_stones_go_in_the_corners(size):
    game = start("go", 2, size=size)
    for seat in (0, 1, 0, 1):
        game.apply(seat, ask(game, seat, playouts=1))
    geometry = game.geometry(game.options)
    for point in game.view(0)["pieces"]:
        assert {min(at, size - 1 - at) + 1 for at in divmod(geometry.index[point], size)} <= {3, 4}


@pytest.mark.parametrize(
    "options", [{}, {"preset": "capture"}, {"counting": "chinese", "handicap": 4}], ids=str
)
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 10), marks=pytest.mark.soak)], ids=["few", "many"]
)
def test_the_normal_bot_beats_random_play_as_white(options, seeds):
    for seed in seeds:
        game = start("go", 2, **options)
        table = BotTable(game, ["random", "normal"], Random(seed), playouts=1)
        while not game.over:
            game.apply(*table.next_move())
        assert game.winners == [1], seed
