import pytest

from app.engine import CLOCK, deck
from app.engine.audience import WATCHER
from tests.games.choices import choices
from tests.games.family.arranging import rows, sent
from tests.kit import legal, play, refusal, seen, start


@pytest.mark.parametrize(("size", "columns"), [(32, 8), (36, 6), (52, 13), (108, 12)])
def test_the_whole_deck_lies_face_down_in_rows(size, columns):
    game = start("memory", 2, deck=size)
    assert seen(game, 0, "table") == [None] * size
    zones = game.view(0)["layout"]["zones"]
    assert [zone["columns"] for zone in zones if zone["kind"] == "grid"] == [columns]


def test_in_the_deck_of_108_copies_are_adjacent_and_the_jokers_last():
    cards = start("memory", 2, deck=108).grid.cards
    assert (cards[:3], cards[-4:]) == (("2C", "2C", "3C"), ("XR", "XR", "XB", "XB"))


def test_a_pair_is_taken_the_seat_moves_again_and_positions_stay():
    game = play(start("memory", 2, "9H KC 9S"), "0 turn 0, 0 turn 2")
    assert legal(game, 0) == {f"turn {slot}" for slot in range(36) if slot not in (0, 2)}
    assert "KC" in seen(play(game, "0 turn 1"), 1, "table")
    assert refusal(game, 0, "turn 1") == "Choose a card that lies face down."


def test_a_miss_leaves_only_time_and_is_then_shown_nowhere():
    game = play(start("memory", 3, "9H KC"), "0 turn 0, 0 turn 1")
    assert (game.legal(), game.moment.millis) == ({CLOCK: ["time"]}, 2000)
    events = game.apply(CLOCK, "time")
    assert set(game.legal()) == {1}
    for viewer in (0, 1, WATCHER):
        assert "9H" not in sent(game, viewer, events)
        assert "KC" not in sent(game, viewer, events)


def test_pexeso_scores_by_rank_and_wants_one_colour():
    game = start("memory", 2, "9H 9D KS KS 9H 9S", preset="pexeso", max_misses=1)
    play(game, "0 turn 0, 0 turn 1, 0 turn 2, 0 turn 3, 0 turn 4, 0 turn 5")
    assert not game.over
    assert rows(play(game, "-1 time")) == [[13, 0]]


@pytest.mark.parametrize(
    ("pair", "points"), [("AC AS", 1), ("JC JS", 2), ("QC QS", 3), ("TC TS", 10), ("XR XR", 0)]
)
def test_the_values_of_pairs(pair, points):
    game = start("memory", 2, f"{pair} XB 2C", preset="pexeso", max_misses=1)
    assert rows(play(game, "0 turn 0, 0 turn 1, 0 turn 2, 0 turn 3, -1 time")) == [[points, 0]]


@pytest.mark.parametrize("colours", [True, False])
def test_jokers_of_two_colours_pair_only_where_colours_do_not_count(colours):
    game = play(start("memory", 2, "XR XB", deck=108, colours=colours), "0 turn 0, 0 turn 1")
    assert (CLOCK in game.legal()) == colours


def test_a_pair_starts_the_count_of_misses_again():
    game = start("memory", 2, "9H KC 7C 7D", max_misses=2)
    play(game, "0 turn 0, 0 turn 1, -1 time, 1 turn 2, 1 turn 3, 1 turn 0, 1 turn 1, -1 time")
    assert not game.over
    assert rows(play(game, "0 turn 0, 0 turn 1, -1 time")) == [[0, 1]]


def test_the_deal_ends_when_no_cards_are_left():
    game = start("memory", 2, " ".join(sorted(deck(32))), preset="attention")
    assert rows(play(game, ", ".join(f"0 turn {slot}" for slot in range(32)))) == [[16, 0]]


@pytest.mark.parametrize(
    ("level", "misses", "remembers"),
    [("normal", 4, True), ("normal", 5, False), ("easy", 1, True), ("easy", 2, False)],
)
def test_the_bot_remembers_only_the_last_cards_seen(level, misses, remembers):
    game = start("memory", 2, "2C 3C 4C 5C 6C 7C 8C 9C TC JC 2D", deck=52)
    for miss in range(misses):
        play(game, f"{game.turn} turn {2 * miss}, {game.turn} turn {2 * miss + 1}, -1 time")
    play(game, f"{game.turn} turn 10")
    assert (set(choices(game, game.turn, level)) == {"turn 0"}) == remembers


def test_the_bot_goes_for_a_pair_that_it_knows():
    game = play(start("memory", 2, "9H KC 7C 9S"), "0 turn 0, 0 turn 1, -1 time, 1 turn 2, 1 turn 3, -1 time")
    assert set(choices(game, 0)) <= {"turn 0", "turn 3"}
