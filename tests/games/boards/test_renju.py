"""Renju's rules and openings. Seat 0 starts as Black."""

import pickle
from random import Random

import pytest

from app.engine import Refused
from app.games.boards.renju.grid import grid_of
from app.texts import Reader
from tests.games.boards.renju_tables import moved, signs, table
from tests.kit import legal, refusal, start

FOUR_STONES = "h8, keep, h9, keep, h10, keep, h7"  # all in one column, so they mirror left to right
TEN = ("a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "g9")


def renju(**options):
    return start("renju", 2, **options)


def why(game):
    return Reader("en", "renju").read(game.verdict["why"])


def prompt(game):
    return Reader("en", "renju").read(game.turn_view(*game.waiting())["prompt"])


def square(columns, rows):
    return {f"place {column}{row}" for column in columns for row in rows}


@pytest.mark.parametrize(
    "line", ["k1 l1 m1 n1 o1", "a15 a14 a13 a12 a11", "k5 l4 m3 n2 o1", "o15 n14 m13 l12 k11"]
)
def test_a_five_wins_in_any_direction_and_is_drawn_from_end_to_end(line):
    points = line.split()
    game = moved(table(" ".join(points[:2] + points[3:])), points[2])
    assert (game.winners, game.totals, why(game)) == ([0], [1, 0], "Five in a row")
    assert signs(game) == {"last": [points[2]], "line": points}


def test_a_line_does_not_go_round_the_edge():
    assert not moved(table("m9 n9 o9 a8"), "b8").over


@pytest.mark.parametrize(
    ("rule", "colour", "winners"),
    [
        ("renju", "white", [1]),
        ("exact", "black", []),
        ("exact", "white", []),
        ("freestyle", "black", [0]),
        ("freestyle", "white", [1]),
    ],
)
def test_an_overline_wins_for_white_in_renju_and_for_both_in_freestyle(rule, colour, winners):
    game = moved(table(**{colour: "c8 d8 e8 g8 h8"}, to_move=colour, rule=rule), "f8")
    assert game.winners == winners
    assert signs(game).get("line") == (["c8", "d8", "e8", "f8", "g8", "h8"] if winners else None)


def test_a_forbidden_point_is_marked_on_both_turns_and_is_no_move_of_blacks():
    game = table("f8 g8 h9 h10", to_move="white")
    assert signs(game) == {"forbidden.double-three": ["h8"]}
    assert "place h8" in legal(game, 1)
    moved(game, "a1")
    assert refusal(game, 0, "place h8") == "Black may not make two open threes with one stone."
    assert "forbidden" in prompt(game)
    assert signs(moved(game, "o1, e8")) == {"last": ["e8"]}


def test_where_fouls_lose_they_are_shown_only_once_played():
    game = table("f8 g8 h9 h10", fouls="lose")
    assert not signs(game)
    moved(game, "h8")
    assert (game.winners, why(game)) == ([1], "Black’s foul: two threes at once")
    assert signs(game)["forbidden.double-three"] == ["h8"]


@pytest.mark.parametrize("rule", ["exact", "freestyle"])
@pytest.mark.parametrize("fouls", ["refused", "lose"])
def test_nothing_is_forbidden_in_gomoku(rule, fouls):
    assert not moved(table("f8 g8 h9 h10", rule=rule, fouls=fouls), "h8").over


def test_a_seat_may_pass_from_the_sixth_stone_and_two_passes_in_a_row_draw():
    game = moved(renju(preset="free"), "a1, c1, e1, g1")
    assert refusal(game, 0, "pass") == "You may pass only from the sixth stone on."
    moved(game, "i1, pass, k1, pass")
    assert not game.over
    assert "pass for a draw" in prompt(game)
    assert (moved(game, "pass").winners, game.totals) == ([0, 1], [0, 0])


def test_a_full_board_draws():
    points = grid_of(15).geometry.points
    black = [point for at, point in enumerate(points) if (at % 15 + 2 * (at // 15)) % 4 < 2]
    white = [point for point in points if point not in black]
    game = moved(table(" ".join(black), " ".join(white[1:]), "white"), white[0])
    assert (game.winners, why(game)) == ([0, 1], "The board is full")


@pytest.mark.parametrize(
    ("preset", "centre", "columns", "rows"),
    [("classic", "h8", "fghij", range(6, 11)), ("old", "j10", "hijkl", range(8, 13))],
)
def test_the_first_stone_goes_on_the_centre_and_the_next_two_near_it(preset, centre, columns, rows):
    game = renju(preset=preset)
    assert legal(game, 0) == {f"place {centre}"}
    assert refusal(game, 0, "place a1") == "The first stone goes on the centre."
    assert legal(moved(game, centre), 1) == square(columns, rows) - {f"place {centre}"}
    assert len(legal(moved(game, "i9"), 0)) == 23
    assert refusal(game, 0, "place a1") == "This stone must go within the central 5×5 square."
    assert refusal(game, 0, "place i9") == "There is a stone there already."
    assert len(legal(moved(game, "i10"), 1)) == game.options.size**2 - 3


def test_in_swap2_the_starter_lays_three_stones_and_the_other_seat_chooses():
    game = renju(preset="swap2")
    for point, placing in (("a1", None), ("b1", "w"), ("c1", None)):
        assert (list(game.legal()), game.view(0)["placing"]) == ([0], placing)
        moved(game, point)
    assert game.view(0)["pieces"] == {"a1": "b", "b1": "w", "c1": "b"}
    assert game.legal() == {1: ["choose black", "choose white", "more"]}
    assert refusal(game, 1, "place h8") == "First choose your colour."


@pytest.mark.parametrize(
    ("moves", "white"),
    [
        ("choose black", 0),
        ("choose white", 1),
        ("more, d1, e1, choose black", 1),
        ("more, d1, e1, choose white", 0),
    ],
)
def test_white_moves_after_the_choice_in_swap2(moves, white):
    game = moved(renju(preset="swap2"), f"a1, b1, c1, {moves}")
    assert (list(game.legal()), game.view(0)["black"]) == ([white], 1 - white)
    assert ("pass" in legal(game, white)) == ("more" in moves)
    assert moved(game, "h8").view(0)["pieces"]["h8"] == "w"


def test_after_more_the_second_seat_adds_a_white_and_a_black_stone_and_the_starter_must_choose():
    game = moved(renju(preset="swap2"), "a1, b1, c1, more")
    game.apply(1, "place d1")
    game.apply(1, "place e1")
    assert [game.view(0)["pieces"][point] for point in ("d1", "e1")] == ["w", "b"]
    assert game.legal() == {0: ["choose black", "choose white"]}


def test_the_win_goes_to_the_seat_that_has_the_colour_in_the_end():
    game = moved(renju(preset="swap2"), "a1, a9, b1, choose black, b9, c1, c9, d1, d9, e1")
    assert game.winners == [1]


def test_taraguchis_squares_grow_and_the_other_seat_may_swap_after_each_of_five_stones():
    game = renju(preset="taraguchi")
    for placed, point in enumerate(("h8", "g7", "f6", "e5", "d4")):
        assert len(legal(game, placed % 2)) == (2 * placed + 1) ** 2 - placed
        moved(game, point)
        assert game.legal() == {1 - placed % 2: ["swap", "keep", *["ten"] * (placed == 3)]}
        assert refusal(game, 1 - placed % 2, "place a1") == "First say whether you swap colours."
        moved(game, "keep")
    assert len(legal(game, 1)) == 220 + 1
    assert "swap" not in legal(moved(game, "a1"), 0)


def test_after_a_swap_the_seat_that_placed_the_stone_places_the_next_too():
    game = moved(renju(preset="taraguchi"), "h8, swap")
    assert (game.view(0)["black"], list(game.legal())) == (1, [0])
    assert moved(game, "h9").view(0)["pieces"]["h9"] == "w"
    assert list(game.legal()) == [1]


def test_black_offers_ten_fifth_stones_anywhere_and_white_picks_one_and_moves():
    game = moved(renju(preset="taraguchi"), f"{FOUR_STONES}, ten")
    assert len(legal(game, 0)) == 221
    for offered, point in enumerate(TEN):
        assert prompt(game).startswith(f"Offer {10 - offered} more")
        game.apply(0, f"suggest {point}")
    assert sorted(signs(game)["offered"]) == sorted(TEN)
    assert (legal(game, 0), legal(game, 1)) == (set(), {f"pick {point}" for point in TEN})
    assert refusal(game, 1, "pick b2") == "Pick one of the ten offered stones."
    moved(game, "pick g9")
    assert (game.view(0)["pieces"]["g9"], signs(game), game.number) == ("b", {"last": ["g9"]}, 5)
    game.apply(1, "place a1")
    assert len(legal(game, 0)) == 219 + 1


def test_no_two_offers_may_mirror_each_other():
    game = moved(renju(preset="taraguchi"), f"{FOUR_STONES}, ten, suggest g9")
    assert refusal(game, 0, "suggest i9") == "By symmetry, that gives the same position as G9."
    assert refusal(game, 0, "suggest g9") == "You have offered that point already."
    assert refusal(game, 0, "suggest h8") == "There is a stone there already."
    assert len(legal(game, 0)) == 219


@pytest.mark.parametrize("seed", range(12))
def test_an_offer_rules_out_just_the_points_that_give_its_position_turned_or_mirrored(seed):
    def shapes(stones):
        for _ in range(4):
            stones = {(y, -x, colour) for x, y, colour in stones}
            yield from (stones, {(-x, y, colour) for x, y, colour in stones})

    def stone(point, colour):
        return ord(point[0]) - ord("h"), int(point[1:]) - 8, colour

    random = Random(seed)
    second, fourth = random.choice([("h9", "h7"), ("g7", "i9"), ("h9", "g8"), ("g7", "j10"), ("h9", "h11")])
    third = random.choice(["j8", "f10", "j9", "h6", "i7"])
    game = moved(renju(preset="taraguchi"), f"h8, keep, {second}, keep, {third}, keep, {fourth}, ten")
    four = {stone(point, colour) for point, colour in game.view(0)["pieces"].items()}
    for _ in range(9):
        before = legal(game, 0)
        offer = random.choice(sorted(before & {f"suggest {c}{r}" for c in "efghijk" for r in range(5, 12)}))
        alike = list(shapes(four | {stone(offer.split()[1], "b")}))
        gone = {move for move in before if four | {stone(move.split()[1], "b")} in alike}
        assert legal(moved(game, offer), 0) == before - gone


def test_set_up_stones_take_the_place_of_the_opening():
    game = renju(preset="taraguchi", position="black h8 i9; white g7; white to move")
    assert game.view(0)["pieces"] == {"h8": "b", "i9": "b", "g7": "w"}
    assert (len(legal(game, 1)), game.options.irrelevant(2)) == (222, {"opening"})
    assert renju().options.irrelevant(2) == {"position"}


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("white a1 a2 a3 a4 a5", "already over"),
        ("black p1", "no point"),
        ("black a1; white a1", "two stones"),
    ],
)
def test_an_impossible_position_is_refused(position, words):
    with pytest.raises(Refused) as refused:
        renju(position=position)
    assert words in Reader("en", "renju").read(refused.value.reason)


def test_a_game_goes_on_from_a_small_pickle():
    game = moved(renju(preset="taraguchi"), f"{FOUR_STONES}, ten, suggest g9")
    assert len(pickled := pickle.dumps(game)) < 10_000
    assert pickle.loads(pickled).legal() == game.legal()
    assert pickle.loads(pickled).grid is game.grid
