"""Black's fouls: worked examples, and two second opinions on random positions."""

from collections import Counter
from random import Random

import pytest
from renju.check_forbid import get_foul_type

from app.games.boards.renju import fouls
from app.games.boards.renju.grid import grid_of
from tests.games.boards.renju_tables import foul_by_the_book, moved, name, scattered, signs, table

PACKAGES_NAMES = (None, "double-three", "double-four", "overline")


def foul(point, black, white=""):
    marked = (sign for sign, points in signs(table(black, white)).items() if point in points)
    return next((sign.removeprefix("forbidden.") for sign in marked), None)


@pytest.mark.parametrize(
    ("black", "white", "expected"),
    [
        pytest.param("e8 f8 g8 i8 j8", "", "overline", id="six"),
        pytest.param("e8 f8 g8 h9 h10 h11", "d8 h12", "double-four", id="two closed fours"),
        pytest.param("e8 g8 i8 k8", "", "double-four", id="x.xxx.x"),
        pytest.param("e8 f8 i8 k8 l8", "", "double-four", id="xx.xx.xx"),
        pytest.param("d8 e8 f8 j8 k8 l8", "", "double-four", id="xxx.x.xxx"),
        pytest.param("e8 f8 g8", "", None, id="a straight four is one four"),
        pytest.param("e8 f8 g8 h9 h10", "", None, id="a four and a three"),
        pytest.param("e8 f8 g8 j8 h9 h10 h11", "d8", None, id="what could only be an overline is no four"),
        pytest.param("e8 f8 h10 h11", "", "double-three", id="two split threes"),
        pytest.param("f8 g8 h9 h10 i9 j10 k11", "", "double-three", id="a four does not excuse two threes"),
        pytest.param("f8 g8 h9 h10", "e8", None, id="a closed line is no three"),
        pytest.param("f8 g8 h9 h10", "d8 j8", None, id="nor is one with no room for a straight four"),
        pytest.param("f8 g8 c8 k8 h9 h10", "", None, id="nor one whose four would end in an overline"),
        pytest.param("f8 g8 h9 h10 i5 i6 i7 i11 i9 i10", "d8", None, id="nor one whose next stone is a foul"),
        pytest.param("f8 g8 h9 h10 i4 i5 i6 i7", "d8", None, id="nor one whose next stone makes a five"),
    ],
)
def test_what_a_black_stone_on_h8_would_be(black, white, expected):
    assert foul("h8", black, white) == expected


@pytest.mark.parametrize("others", ["h9 h10 i9 j10", "h9 h10 h11 i9 j10 k11", "h5 h6 h7 h9 h10"])
@pytest.mark.parametrize("fouls", ["refused", "lose"])
def test_a_five_wins_whatever_else_its_stone_makes(others, fouls):
    game = moved(table(f"d8 e8 f8 g8 {others}", fouls=fouls), "h8")
    assert (game.winners, signs(game)["line"]) == ([0], ["d8", "e8", "f8", "g8", "h8"])


def test_a_three_is_real_if_its_next_stone_only_seems_to_make_two_threes():
    assert foul("h6", "f7 f9 g6 h7 i3 i5 j3 j4 j6") == "double-three"


def test_that_can_turn_once_more():
    assert foul("m8", "g7 g9 i5 i7 i9 j5 j8 j10 k6 k7 k8 k9 l6") is None


def test_a_lattice_of_threes_that_hang_on_each_other_takes_bounded_work(monkeypatch):
    grid, looks, spans_of = grid_of(19), Counter(), fouls.spans_of
    black = grid.bits(f"{column}{row}" for column in "cdijop" for row in range(1, 20))
    monkeypatch.setattr(fouls, "spans_of", lambda *args, **how: looks.update("+") or spans_of(*args, **how))
    fouls.forbidden_points(grid, black, grid.whole ^ black)
    assert looks["+"] < 5000  # with no bound, over 100,000


@pytest.mark.parametrize(
    "seeds", [range(30, 34), pytest.param(range(34, 134), marks=pytest.mark.sweep)], ids=["few", "many"]
)
def test_the_renju_package_and_the_rules_own_words_agree_with_us_at_every_point(seeds):
    met = Counter()
    for seed in seeds:
        size = 15 if seed % 5 else 19
        cells, position = scattered(Random(seed), size)
        ours = {position.grid.name[point]: kind for point, kind in position.forbidden("b").items()}
        board = [[".bw".index(cells[x, y]) for y in range(size)] for x in range(size)]
        for at in (at for at in cells if cells[at] == "."):
            kind = ours.get(name(*at))
            assert kind == foul_by_the_book(cells, at) == PACKAGES_NAMES[get_foul_type(board, *at)], (
                seed,
                at,
            )
            met[kind] += 1
            met["recursive"] += kind == "double-three" and foul_by_the_book(cells, at, depth=1) != kind
    assert all(met[kind] for kind in (*PACKAGES_NAMES, "recursive"))
