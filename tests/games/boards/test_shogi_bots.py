import pickle
from random import Random

import pytest

from app.bots import choose
from app.games.boards.shogi.hints import explain
from app.games.boards.shogi.line import Line
from app.games.boards.shogi.notation import to_usi
from app.games.boards.shogi.options import STARTS, ShogiOptions
from app.games.boards.shogi.pieces import BOARD
from tests.games.boards.shogi_positions import ENTERED, after, in_english, moves_of, random_game, setting
from tests.kit import start

MATE_IN_THREE = "bK9i wK2b bP2d", "bG bG"
WHITE_THREATENS_MATE = "bK5i wK5a wP5g bR1d wB2c", "wG"


def bots_move(game, level="normal", playouts=100, seed=0):
    return to_usi(choose(game.sight(game.waiting()[0]), level, Random(seed), playouts=playouts))


def tried(game):
    saved = pickle.dumps(game)
    return (after(to_usi(move), pickle.loads(saved)) for move in moves_of(game))


def play_out(game, levels, playouts, seed=0, moves=512):
    random = Random(seed)
    while not game.over and game.number < moves:
        seat = game.waiting()[0]
        by_chance = levels[seat] == "random" and random.choice(moves_of(game))
        game.apply(seat, by_chance or choose(game.sight(seat), levels[seat], random, playouts=playouts))
    return game


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_mates_in_one_and_declares_when_it_can(level):
    assert bots_move(setting("bK5i wK5a bP5c", "bG"), level, playouts=1) == "G*5b"
    assert bots_move(setting(ENTERED, "bR bB"), level, playouts=1) == "win"


def test_normal_mates_in_three_against_every_defence_with_no_time_to_think():
    game = setting(*MATE_IN_THREE)
    assert not any(each.over for each in tried(game))
    for defended in tried(after(bots_move(game, playouts=1), game)):
        assert after(bots_move(defended, playouts=1), defended).winners == [0]


@pytest.mark.parametrize("playouts", [1, 100])
def test_normal_leaves_a_free_rook_to_avoid_mate_in_three(playouts):
    game = setting("bK8h wK1a wP8f bP1e wR1d", "wG wG")
    assert bots_move(after("1e1d", pickle.loads(pickle.dumps(game))), playouts=1).startswith("G*")
    assert bots_move(game, playouts=playouts) != "1e1d"


@pytest.mark.parametrize("seed", range(3))
def test_normal_takes_a_free_piece_saves_its_own_and_leaves_a_guarded_pawn(seed):
    assert bots_move(after("7g7f 3c3d 6i7h 2b5e"), seed=seed) == "8h5e"
    assert bots_move(after("2g2f 3c3d 2f2e 4a3b 2e2d 2c2d 2h2d P*2c"), seed=seed).startswith("2d")
    assert not bots_move(after("7g7f 4a3b"), seed=seed).startswith("8h3c")


def test_normal_builds_a_castle_with_either_colour():
    mino, yagura = {"K2h", "S3h", "G4i", "G5h"}, {"S7g", "G7h", "G6g"}
    pieces = play_out(start("shogi", 2), ["normal", "normal"], playouts=60, moves=26).position.pieces
    for colour, squares in (("b", BOARD.points), ("w", BOARD.points[::-1])):
        as_black = dict(zip(BOARD.points, squares, strict=True))
        own = {piece[1:] + as_black[square] for square, piece in pieces.items() if piece[0] == colour}
        assert mino <= own or yagura <= own


def test_normal_does_not_give_the_check_that_would_lose_by_repetition():
    game = setting("bK9i wK5a bR5e", "wR wB wB", "w")
    assert bots_move(after("5a4a 5e4e 4a5a 4e5e " * 2 + "5a4a 5e4e 4a5a", game)) != "4e5e"


def test_normal_repeats_when_far_behind_and_not_when_ahead():
    cycle = "5i4i 5a4a 4i5i 4a5a " * 2 + "5i4i 5a4a 4i5i"
    assert bots_move(after(cycle, setting("bK5i wK5a bR9i bR1i bB9h"))) == "4a5a"
    for seed in range(3):
        assert bots_move(after(cycle, setting("bK5i wK5a wG9a")), seed=seed) != "4a5a"


def test_normal_finishes_a_won_game():
    game = play_out(setting("bK5i wK5a bR2h", "bG bG bS"), ["normal", "normal"], playouts=30, moves=60)
    assert game.winners == [0]


@pytest.mark.parametrize("preset", ShogiOptions.presets)
def test_both_levels_beat_random_play_with_no_time_to_think(preset):
    for level in ("easy", "normal"):
        assert play_out(start("shogi", 2, preset=preset), [level, "random"], playouts=1).winners == [0]


@pytest.mark.soak
def test_normal_beats_easy_with_either_colour():
    for seed in range(10):
        levels = ["normal", "easy"] if seed % 2 == 0 else ["easy", "normal"]
        assert play_out(start("shogi", 2), levels, playouts=150, seed=seed).winners == [seed % 2]


def test_a_line_keeps_its_own_board_in_step_with_the_native_one():
    line, random = Line(STARTS["none"], []), Random(3)
    opening = {move: line.gain(move) for move in line.candidates()}
    for _ in range(120):
        assert line.captures() == Line(line.board.to_sfen(), []).captures()
        line.play(random.choice(line.captures() or line.candidates()))
        if line.board.is_mated():
            line.take_back()
    while line.board.last_move():
        line.take_back()
    assert (line.score, {move: line.gain(move) for move in line.candidates()}) == (0, opening)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (("bK5i wK5a bP5c", "bG"), "drop G 5b", "It is checkmate"),
        (MATE_IN_THREE, "drop G 2a", "It gives check"),
        (MATE_IN_THREE, "drop G 2c", "Whatever the reply, your next move can mate"),
        (WHITE_THREATENS_MATE, "move 5i 6h", "It meets a threat of mate"),
        (("bK5i wK5a bR1e wB2e",), "move 1e 2e", "It captures a bishop"),
        (("bK5i wK5a wR5e",), "move 5i 4i", "It gets your king out of check"),
        (("bK5i wK5a bP1d",), "promote 1d 1c", "It promotes the piece"),
    ],
)
def test_a_hint_gives_its_reason(position, move, reason):
    assert in_english(explain(setting(*position).sight(0), move)) == reason


def test_any_move_of_a_game_can_be_explained_or_passed_over():
    reasons = [explain(game.sight(game.waiting()[0]), moves_of(game)[0]) for game in random_game(5, 150)]
    assert None in reasons
    assert all("reason." not in in_english(reason) for reason in reasons if reason)
