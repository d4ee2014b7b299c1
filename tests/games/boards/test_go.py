"""The rules of Go."""

import pickle
from random import Random

import pytest
from sgfmill import boards, common

from app.engine import CLOCK, Refused
from app.games import find_game
from tests.games.boards.go_tables import english, gnu_go, labels, pictured, place, signs, stones
from tests.kit import legal, play, refusal, start

KO = """
. X O .
X O . O
. X O .
"""
TRIPLE_KO = """
. X O .
X O . O
. X O .
. X O .
X . X O
. X O .
. X O .
X O . O
. X O .
"""
KO_CYCLE = "c2 b5 c8 b2 c5 b8"
# Black has the four columns on the left, and White the rest. The white stones on A1 and A2 are dead.
WALLS = "\n".join([". . . X O"] * 7 + ["O . . X O"] * 2)


def marking(**options):
    return place(pictured(WALLS, **options), "pass pass")


def test_a_chain_with_no_liberty_is_captured():
    game = place(pictured("X X .\nO O ."), "c1")
    assert not stones(game, "w")
    assert labels(game, "b") == ["Prisoners: 2"]
    assert labels(game, "w") == ["Prisoners: 0", "Komi: 6.5"]
    assert signs(game, "last") == {"c1"}


def test_a_stone_may_not_leave_its_own_chain_without_a_liberty():
    assert "no liberty" in refusal(pictured("O O .\nX . O"), 0, "place b1")
    assert "a stone there" in refusal(pictured("O"), 0, "place a1")


def test_the_opponents_chains_go_first():
    game = place(pictured("X X .\nO O X\n. O X"), "a1")
    assert not stones(game, "w")


@pytest.mark.parametrize("counting", ["japanese", "chinese"])
def test_a_ko_is_retaken_only_after_a_move_elsewhere(counting):
    game = place(pictured(KO, counting=counting), "c2")
    assert signs(game, "ko") == {"b2"}
    assert "ko" in refusal(game, 1, "place b2")
    place(game, "h8 h7 b2")
    assert signs(game, "ko") == {"c2"}


@pytest.mark.parametrize("counting", ["japanese", "chinese"])
def test_taking_back_more_than_one_stone_is_no_ko(counting):
    game = place(pictured("O O X .\nX . O X", counting=counting), "b1 c1")
    assert stones(game, "b") == {"c2", "d1"}


@pytest.mark.parametrize(("counting", "may_retake"), [("japanese", True), ("chinese", False)])
def test_passes_lift_a_ko_only_under_japanese_counting(counting, may_retake):
    game = play(place(pictured(KO, counting=counting), "c2 pass pass"), "0 resume")
    assert ("place b2" in legal(game, 1)) == may_retake


def test_the_third_occurrence_of_a_position_draws_under_japanese_counting():
    game = place(pictured(TRIPLE_KO), f"{KO_CYCLE} {KO_CYCLE[:-3]}")
    assert not game.over
    place(game, KO_CYCLE[-2:])
    assert (game.over, game.winners, game.totals) == (True, [0, 1], [0, 0])


def test_no_stone_may_restore_any_earlier_board_under_chinese_counting():
    game = place(pictured(TRIPLE_KO, counting="chinese"), KO_CYCLE[:-3])
    assert "earlier board" in refusal(game, 1, "place b8")


def test_two_passes_begin_the_marking_with_nothing_marked():
    game = marking()
    marks = {f"mark {point}" for point in stones(game, "b") | stones(game, "w")}
    assert legal(game, 0) == legal(game, 1) == marks | {"agree", "resume"}
    assert not signs(game, "dead") and not signs(game, "black")
    assert "Play has stopped" in refusal(game, 0, "place b5")


def test_a_mark_turns_a_whole_chain_dead_or_alive_again():
    game = play(marking(), "1 mark a1")
    assert signs(game, "dead") == {"a1", "a2"}
    assert len(signs(game, "black")) == 27
    assert not signs(play(game, "0 mark a2"), "dead")


def test_a_mark_withdraws_agreement_and_makes_moves_on_their_way_stale():
    game = play(marking(), "0 agree")
    assert list(game.waiting()) == [1] and "agree" not in legal(game, 0)
    assert labels(game, "b")[-1] == "Agrees"
    epoch, negotiation = game.epoch, game.negotiation
    play(game, "0 mark a1, 1 agree")
    assert not game.over and list(game.waiting()) == [0]
    assert game.epoch > epoch and game.negotiation == negotiation


@pytest.mark.parametrize(
    ("options", "black", "white", "winners"),
    [
        ({}, "Territory 27 + prisoners 2 = 29", "Territory 36 + prisoners 0 + komi 6.5 = 42.5", [1]),
        ({"komi": -7}, "Territory 27 + prisoners 2 = 29", "Territory 36 + prisoners 0 − komi 7 = 29", [0, 1]),
        (
            {"counting": "chinese", "komi": -9.5},
            "Territory 27 + stones 9 = 36",
            "Territory 36 + stones 9 − komi 9.5 = 35.5",
            [0],
        ),
    ],
)
def test_the_count_is_shown_as_it_stands_and_decides_once_both_agree(options, black, white, winners):
    game = play(marking(**options), "0 mark a1")
    assert (labels(game, "b"), labels(game, "w")) == ([black], [white])
    play(game, "1 agree, 0 agree")
    assert game.winners == winners
    assert english(game.sheet[0]["cells"][0]["items"][0]["text"]) == "Territory: 27"
    assert signs(game, "dead") == {"a1", "a2"}


def test_play_resumes_with_the_seat_that_passed_first():
    game = play(place(pictured(WALLS), "b5 pass pass"), "0 mark a1, 1 resume")
    assert list(game.legal()) == [1] and not signs(game, "dead")
    place(game, "pass")
    assert list(game.legal()) == [0]


def test_each_seat_resumes_once_and_then_every_stone_is_alive():
    game = place(play(marking(), "0 resume"), "pass pass")
    assert "only once" in refusal(game, 0, "resume")
    place(play(game, "0 mark a1, 1 resume"), "pass pass")
    assert game.over and labels(game, "b") == ["Territory 0 + prisoners 0 = 0"]


def test_when_the_deadline_passes_play_resumes_with_no_further_marking():
    game = play(marking(), "0 mark a1, 0 agree")
    game.apply(CLOCK, "time")
    assert list(game.legal()) == [0] and not signs(game, "dead")
    assert place(game, "pass pass").over


@pytest.mark.parametrize(("counting", "total"), [("japanese", "0.5"), ("chinese", "3.5")])
def test_white_moves_first_after_a_handicap_and_adds_its_stones_under_chinese_counting(counting, total):
    game = start("go", 2, handicap=3, komi=0.5, counting=counting)
    assert stones(game, "b") == {"c3", "g7", "c7"} and list(game.legal()) == [1]
    assert labels(place(game, "pass pass"), "w")[0].endswith(f"= {total}")


def test_the_form_suggests_half_a_point_of_komi_with_a_handicap():
    options = find_game("go").resolve(2, {"handicap": 2})
    assert (options.komi, options.suggestions()) == (6.5, {"komi": 0.5})
    assert not find_game("go").resolve(2, {}).suggestions()


def test_in_capture_go_the_first_capture_wins_and_two_passes_draw():
    assert place(start("go", 2, preset="capture"), "a1 a2 e5 b1").winners == [1]
    assert place(start("go", 2, preset="capture"), "e5 pass pass").winners == [0, 1]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"position": "black a1; white a2 b1"}, "A1 has no liberty"),
        ({"position": "black a1", "handicap": 2}, "not both"),
        ({"position": "black i5"}, "“i5”, which is no point"),
        ({"position": "black a1; white a1"}, "two stones on a1"),
        ({"position": "red a1"}, "“red”"),
    ],
)
def test_an_impossible_position_is_refused(options, reason):
    with pytest.raises(Refused) as refused:
        start("go", 2, **options)
    assert reason in english(refused.value.reason)


@pytest.mark.parametrize("counting", ["japanese", "chinese"])
def test_a_pickled_game_remembers_its_ko(counting):
    game = pickle.loads(pickle.dumps(place(pictured(KO, counting=counting), "h8 h7")))
    assert "place b2" not in legal(place(game, "c2"), 1)


@pytest.mark.parametrize("size", [9, 13, 19])
def test_handicap_stones_stand_where_gnu_go_puts_them(size):
    with gnu_go() as ask:
        for handicap in range(2, 10):
            ask(f"boardsize {size}")
            assert stones(start("go", 2, size=size, handicap=handicap), "b") == set(
                ask(f"fixed_handicap {handicap}")
            )


GAMES = [(9, range(2)), pytest.param(9, range(2, 25), marks=pytest.mark.sweep)]
GAMES += [pytest.param(size, range(2), marks=pytest.mark.sweep) for size in (13, 19)]


@pytest.mark.parametrize("counting", ["japanese", "chinese"])
@pytest.mark.parametrize(("size", "seeds"), GAMES)
def test_legal_moves_and_prisoners_are_gnu_gos_in_random_games(size, seeds, counting):
    with gnu_go("--positional-superko" if counting == "chinese" else "--simple-ko") as ask:
        for seed in seeds:
            game, random = start("go", 2, size=size, counting=counting), Random(seed)
            ask(f"boardsize {size}")
            while game.number < 3 * size**2 and not game.is_marking and not game.over:
                [(seat, moves)] = game.legal().items()
                assert set(moves) == {
                    "pass",
                    *(f"place {point}" for point in ask(f"all_legal {game.to_move}")),
                }
                move = random.choice(moves[:-1] or moves)
                ask(f"play {game.to_move} {move.split()[-1]}")
                game.apply(seat, move)
            for colour in "bw":
                assert stones(game, colour) == set(ask(f"list_stones {colour}"))
                assert [str(game.prisoners[colour])] == ask(f"captures {colour}")


@pytest.mark.parametrize(("size", "seeds"), GAMES)
def test_the_chinese_count_is_sgfmills_in_random_games(size, seeds):
    for seed in seeds:
        game, random = start("go", 2, size=size, counting="chinese", komi=0), Random(seed)
        for _ in range(random.randrange(size**2 // 2, 2 * size**2)):
            [(seat, moves)] = game.legal().items()
            game.apply(seat, random.choice(moves[:-1] or moves))
        while not game.is_marking:
            place(game, "pass")
        for point in random.sample(sorted(game.view(0)["pieces"]), 5):
            game.apply(0, f"mark {point}")
        board = boards.Board(size)
        living = (
            [common.move_from_vertex(point, size) for point in stones(game, colour) - signs(game, "dead")]
            for colour in "bw"
        )
        board.apply_setup(*living, [])
        assert game.count().lead("b") == board.area_score()
