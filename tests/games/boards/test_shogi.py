import pickle
import re
import subprocess
import sys
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from app.engine import Refused
from app.games import find_game
from app.games.boards.shogi.notation import from_usi, to_usi
from app.games.boards.shogi.options import STARTS, ShogiOptions
from app.games.boards.shogi.pieces import BOARD, FULL_SET, HAND_KINDS, PROMOTABLE
from app.games.boards.shogi.position import read_sfen
from tests.games.boards.shogi_positions import (
    ENTERED,
    after,
    in_english,
    moves_of,
    random_game,
    setting,
    sfen,
)
from tests.kit import legal, refusal, start
from tests.support.processes import program

KINGS = "bK5i wK5a"
PAWN_WOULD_MATE = "wK1a wN2a bG2c bK5i"


def ending(game):
    return game.winners, game.verdict["why"]["id"]


def count_moves(game, depth):
    if depth == 1:
        return len(moves_of(game))
    game.history.clear()
    saved = pickle.dumps(game)
    return sum(count_moves(after(to_usi(move), pickle.loads(saved)), depth - 1) for move in moves_of(game))


@pytest.mark.parametrize(
    ("depth", "count"), [(1, 30), (2, 900), (3, 25_470), pytest.param(4, 719_731, marks=pytest.mark.sweep)]
)
def test_the_move_counts_from_the_start_are_the_known_ones(depth, count):
    assert count_moves(start("shogi", 2), depth) == count


@pytest.mark.parametrize("games", [1, pytest.param(12, marks=pytest.mark.sweep)])
def test_fairy_stockfish_has_the_same_moves_in_random_games(games):
    presets = list(ShogiOptions.presets)
    ours = [
        (game.position, set(moves_of(game)) - {"declare"})
        for seed in range(games)
        for game in random_game(seed, preset=presets[seed % len(presets)])
    ]
    asked = "".join(f"position sfen {position.sfen()}\ngo perft 1\n" for position, _ in ours)
    answer = subprocess.run(
        [program("fairy-stockfish")], input=f"usi\n{asked}quit\n", capture_output=True, text=True, timeout=120
    )
    for (position, moves), listed in zip(ours, answer.stdout.split("Nodes searched")[:-1], strict=True):
        theirs = set(map(from_usi, re.findall(r"^(\S+): 1$", listed, re.MULTILINE)))
        assert moves <= theirs
        for move in theirs - moves:  # it lists a mate by a pawn's drop, and scores it as a loss
            game = start("shogi", 2, position=position.sfen())
            assert refusal(game, game.waiting()[0], move) == "You may not give mate by dropping a pawn."


@pytest.mark.parametrize(
    ("preset", "missing"),
    [
        ("lance", "1a"),
        ("bishop", "2b"),
        ("rook", "8b"),
        ("two-piece", "2b 8b"),
        ("four-piece", "2b 8b 1a 9a"),
        ("six-piece", "2b 8b 1a 9a 2a 8a"),
    ],
)
def test_under_a_handicap_white_lacks_pieces_and_moves_first(preset, missing):
    even, game = start("shogi", 2).view(0)["pieces"], start("shogi", 2, preset=preset)
    assert game.view(0)["pieces"] == {square: even[square] for square in even.keys() - missing.split()}
    assert list(game.legal()) == [1]


@pytest.mark.parametrize(
    ("piece", "target", "verbs"),
    [
        ("bS3d", "3c", "move promote"),
        ("bS3c", "2d", "move promote"),
        ("bS3c", "3b", "move promote"),
        ("bS3e", "3d", "move"),
        ("bP3c", "3b", "move promote"),
        ("bL3e", "3b", "move promote"),
        ("bR3e", "3a", "move promote"),
        ("bB4d", "2b", "move promote"),
        ("bN3e", "2c", "move promote"),
        ("bP3b", "3a", "promote"),
        ("bL3e", "3a", "promote"),
        ("bN3d", "2b", "promote"),
        ("bG3d", "3c", "move"),
        ("b+S3d", "3c", "move"),
    ],
)
def test_the_far_three_ranks_allow_promotion_and_force_it_on_a_piece_that_would_be_stuck(
    piece, target, verbs
):
    moves = legal(setting(f"{KINGS} {piece}"), 0)
    assert {move.split()[0] for move in moves if move.endswith(f"{piece[-2:]} {target}")} == set(
        verbs.split()
    )


def test_a_captured_piece_loses_its_promotion_and_hands_are_in_the_usual_order():
    game = after("1e1d", setting(f"{KINGS} bP1e w+B1d", "bP bL bR bG"))
    assert list(game.view(0)["hands"]["b"].items()) == [("R", 1), ("B", 1), ("G", 1), ("L", 1), ("P", 1)]


def test_a_pawn_may_be_dropped_beside_a_tokin_or_with_check_and_may_mate_by_moving():
    assert "drop P 5b" in legal(setting(f"{KINGS} b+P5e", "bP"), 0)
    assert ending(after("1c1b", setting(f"{PAWN_WOULD_MATE} bP1c"))) == ([0], "why.mate")


def test_a_pawns_drop_mates_even_where_a_pinned_piece_attacks_the_pawn():
    pinned = "wK1a wG2a bG2c bK5i"
    assert "drop P 1b" in legal(setting(pinned, "bP"), 0)
    assert "drop P 1b" not in legal(setting(f"{pinned} bR9a", "bP"), 0)


def test_a_seat_with_no_legal_move_loses_though_not_in_check():
    assert ending(after("2d2c", setting("wK1a bG3b bG2d bK5i"))) == ([0], "why.no-move")


@pytest.mark.parametrize(
    ("pieces", "move", "reason"),
    [
        (KINGS, "move 3c 3d", "There is no piece on 3c."),
        (KINGS, "move 5a 5b", "The piece on 5a is the opponent’s."),
        (f"{KINGS} bS3e", "move 3e 2e", "That piece does not move so. A silver steps"),
        (f"{KINGS} bR3e", "move 3e 3e", "That piece does not move so."),
        (f"{KINGS} bR3h wP3e", "move 3h 3c", "The piece on 3e is in the way."),
        (f"{KINGS} bG5h", "move 5i 5h", "Your own piece is on 5h."),
        (f"{KINGS} wR4c", "move 5i 4i", "Your king would be in check there."),
        (f"{KINGS} wR5c", "move 5i 5h", "Your king would be in check there."),
        (f"{KINGS} wR5c bG5h", "move 5h 4h", "That piece shields your king"),
        (f"{KINGS} wR5c bP1b", "move 1b 1a", "That leaves your king in check."),
        (f"{KINGS} wR5c", "drop P 1e", "That leaves your king in check."),
        (f"{KINGS} bN3d", "move 3d 2b", "The knight must promote there"),
        (f"{KINGS} bG3d", "promote 3d 3c", "A gold does not promote."),
        (f"{KINGS} bS3e", "promote 3e 3d", "A piece promotes only on a move into"),
        (KINGS, "drop G 3e", "You have no gold in hand."),
        (KINGS, "drop K 3e", "Only these are dropped"),
        (KINGS, "drop P 5a", "A piece is dropped only on an empty square."),
        (KINGS, "drop N 3b", "A knight dropped there could never move."),
        (f"{KINGS} bP3g", "drop P 3e", "Two pawns on a file"),
        (PAWN_WOULD_MATE, "drop P 1b", "You may not give mate by dropping a pawn."),
        (KINGS, "move 5i 5j", "There is no square “5j”"),
        (KINGS, "declare", "To declare, your king must be in the far three ranks."),
    ],
)
def test_a_refusal_says_why(pieces, move, reason):
    assert refusal(setting(pieces, "bP bN"), 0, move).startswith(reason)


@pytest.mark.parametrize("games", [1, pytest.param(8, marks=pytest.mark.sweep)])
def test_a_move_is_legal_just_when_our_own_table_of_moves_finds_no_other_fault(games):
    """The last reason of each kind is given by elimination, so it is what a legal move would get."""
    for game in (game for seed in range(games) for game in random_game(seed) if game.number % 40 == 39):
        seat, own = (
            game.waiting()[0],
            [at for at, piece in game.position.pieces.items() if piece[0] == game.to_move],
        )
        for source, target in product([*own, *HAND_KINDS], BOARD.points):
            verb, last = ("drop", "pawn-drop-mate") if source in HAND_KINDS else ("move", "must-promote")
            is_faultless = game.objection(seat, verb, [source, target])["id"] == f"refusal.{last}"
            verbs = {"drop"} if verb == "drop" else {"move", "promote"}
            assert is_faultless == any(f"{each} {source} {target}" in moves_of(game) for each in verbs)


def test_the_fourth_occurrence_of_a_position_draws():
    game = after("2h3h 8b7b 3h2h 7b8b " * 2 + "2h3h 8b7b 3h2h")
    assert [in_english(label["text"]) for label in game.view(0)["labels"]] == ["Repetition: 3 of 4"]
    assert ending(after("7b8b", game)) == ([0, 1], "why.repetition")


def test_a_board_with_the_other_seat_to_move_or_other_hands_is_another_position():
    loses_a_turn = "5i4i 5a4a 4i4h 4a5a 4h5i 5a4a 5i4i 4a4b 4i5i 4b5a "
    assert not after(loses_a_turn * 2, setting(KINGS)).over
    gives_a_pawn = "P*5b 5a5b 5i4i 5b4b 4i5i 4b5a "
    assert not after(gives_a_pawn * 4, setting(KINGS, "bP bP bP bP")).over


@pytest.mark.parametrize(
    ("rook", "to_move", "cycle"),
    [("bR4e", "b", "4e5e 5a4a 5e4e 4a5a "), ("bR5e", "w", "5a4a 5e4e 4a5a 4e5e ")],
)
def test_the_seat_that_checks_with_every_move_loses_whoever_completes_the_repetition(rook, to_move, cycle):
    assert ending(after(cycle * 3, setting(f"{KINGS} {rook}", to_move=to_move))) == ([1], "why.perpetual")


def test_one_quiet_move_since_the_first_occurrence_makes_perpetual_check_a_draw():
    game = after("4e3e 5a6a 3e4e 6a5a " + "4e5e 5a4a 5e4e 4a5a " * 2, setting(f"{KINGS} bR4e"))
    assert ending(game) == ([0, 1], "why.repetition")


def test_black_declares_with_28_points_and_white_with_27():
    assert "you need 28 points, and you have 27" in refusal(setting(ENTERED, "bR" + " bP" * 4), 0, "declare")
    assert ending(after("win", setting(ENTERED, "bR bB"))) == ([0], "why.declared")
    turned = dict(zip(BOARD.points, BOARD.points[::-1], strict=True))
    whites = " ".join(
        {"b": "w", "w": "b"}[each[0]] + each[1:-2] + turned[each[-2:]] for each in ENTERED.split()
    )
    assert "declare" not in legal(setting(whites, "wR" + " wP" * 3, "w"), 1)
    assert ending(after("win", setting(whites, "wR" + " wP" * 4, "w"))) == ([1], "why.declared")


def test_a_declaration_needs_ten_pieces_in_the_camp_and_no_check():
    assert "and you have 9" in refusal(setting(ENTERED.replace("bP9c", "bP9d"), "bR bB bG bG"), 0, "declare")
    assert "while in check" in refusal(setting(f"{ENTERED} wL5a", "bR bB"), 0, "declare")


def wander(game, until):
    """Move the kings about their own ranks, into positions that are new."""
    random, seen = Random(1), set()
    while game.number < until:
        ranks = "ghi" if game.to_move == "b" else "abc"
        kings = {square for square, piece in game.position.pieces.items() if piece[1] == "K"}
        steps = [
            move.split()[1:] for move in moves_of(game) if move.split()[1] in kings and move[-1] in ranks
        ]
        fresh = [step for step in steps if frozenset(kings ^ set(step)) not in seen]
        step = random.choice(fresh or steps)
        seen.add(frozenset(kings ^ set(step)))
        after("".join(step), game)
    return game


def test_the_game_is_drawn_after_512_moves():
    game = wander(setting(KINGS), 511)
    assert not game.over
    assert ending(wander(game, 512)) == ([0, 1], "why.limit")
    assert len(pickle.dumps(game.snapshot())) - len(pickle.dumps(game.history)) < 30_000


def test_a_mate_with_the_last_move_before_the_limit_wins():
    game = setting(f"{KINGS} bP5c", "bG")
    game.number = 511
    assert ending(after("G*5b", game)) == ([0], "why.mate")


def test_moves_are_listed_in_western_notation():
    game = after("7g7f 3c3d 8h2b+ 3a2b B*5e 6a5b 5e7c 8a7c 4i3h")
    captions = [in_english(event["text"]) for event in game.history if event["event"] == "act"]
    assert captions == ["P-7f", "P-3d", "Bx2b+", "Sx2b", "B*5e", "G6a-5b", "Bx7c=", "Nx7c", "G-3h"]


def test_a_check_is_shown_and_said():
    game = setting(f"{KINGS} bR4e")
    said = [event["text"]["id"] for event in game.apply(0, "move 4e 5e") if event["event"] == "say"]
    assert (said, game.view(0)["signs"]) == (["check"], {"last": ["5e"], "left": ["4e"], "check": ["5a"]})


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("startpos", "must be an SFEN"),
        (f"{STARTS['none']} moves 7g7f", "must be an SFEN"),
        ("4k4/9/4K4 b -", "it has 3"),
        ("4k5/9/9/9/9/9/9/9/4K4 b -", "Rank a"),
        ("4k4/+G8/9/9/9/9/9/9/4K4 b -", "Rank b"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K", "for the hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 300P", "for the hands"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 10P9p", "19 of the pawn"),
        (sfen("wK5a"), "one king of each side"),
        (sfen("bK5a bK5i"), "one king of each side"),
        (sfen(f"{KINGS} b+R1e", "bR wR"), "3 of the rook"),
        (sfen(f"{KINGS} wN1h"), "the knight on 1h could never move"),
        (sfen(f"{KINGS} wP3c wP3e"), "on file 3"),
        (sfen(f"{KINGS} bL5e"), "not to move is in check"),
        (sfen("bK5b wK5a"), "not to move is in check"),
        (sfen(f"{KINGS} wR5e wB1e wN4g"), "more than two pieces"),
        (sfen(f"{KINGS} wG5h wP5g"), "over already"),
    ],
)
def test_a_position_that_is_malformed_or_impossible_is_refused_with_the_reason(position, reason):
    with pytest.raises(Refused) as refused:
        start("shogi", 2, position=position)
    assert reason in in_english(refused.value.reason)


def test_a_position_does_not_go_with_a_handicap():
    assert ShogiOptions(handicap="rook", position=sfen(KINGS)).objection(2) == {
        "id": "position.with-handicap"
    }


def test_a_position_may_be_pasted_with_its_command_and_without_its_number():
    assert read_sfen(" position sfen 4k4/9/9/9/9/9/9/9/4K4  w pP2p ").sfen() == sfen(
        KINGS, "bP wP wP wP", "w"
    )


def test_a_damaged_position_is_refused_or_can_be_played():
    random, played = Random(1), 0
    for _ in range(1500):
        letters = list("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1")
        letters[random.randrange(len(letters))] = random.choice(["", *"KkRrbNnLlPp+/019 -٣"])
        if not ShogiOptions(position="".join(letters)).objection(2):
            played += len(list(random_game(0, 3, position="".join(letters))))
    assert played > 100


def test_without_rsshogi_the_catalogue_does_without_shogi():
    script = "import sys; sys.modules['rsshogi'] = None; import app.games; print(*app.games.all_games())"
    listed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"shogi", "durak"} & set(listed.split()) == {"durak"}


def test_every_piece_is_drawn_in_both_styles():
    sprite = ElementTree.parse(find_game("shogi").folder / "art" / "pieces.svg").getroot()
    kinds = [*FULL_SET, *(f"p{kind}" for kind in PROMOTABLE)]
    assert {each.get("id") for each in sprite} == set(map("-".join, product(("script", "moves"), kinds)))
