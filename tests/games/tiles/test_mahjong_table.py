"""What the rules tell the people at a mahjong table, and what they keep from them."""

import pytest

from app.engine.audience import WATCHER
from app.engine.cards.views import events_view
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import find_game
from app.rooms.live.bot_turns import pause_before
from app.rooms.model.queries import bot_turns
from tests.kit import play, refusal
from tests.kit.mahjong import all_pass, scene
from tests.rooms.model.simulation import Simulation


def waits_of(game, viewer):
    return [mark["text"] for mark in game.view(viewer)["marks"] if mark["text"]["id"] == "waits"]


@pytest.mark.parametrize("viewer", [0, 2, 3, WATCHER])
def test_every_answer_looks_the_same_until_the_last_is_in(viewer):
    def told(answer):
        game = play(scene(), "0 discard 3p")
        return events_view(game.apply(1, answer), viewer), game.view(viewer), game.turn_view(viewer)

    assert told("pass") == told("chi 4p 5p") == told("pon 3p 3p")
    assert told("pass")[0] == [{"event": "act", "seat": 1, "verb": "answer"}]


def test_the_table_waits_for_all_three_seats_though_only_one_has_a_choice():
    game = play(scene(), "0 discard 3p")
    assert [len(game.legal()[seat]) > 1 for seat in (1, 2, 3)] == [True, False, False]
    assert game.turn_view(WATCHER)["waiting"] == [1, 2, 3]
    assert game.turn_view(WATCHER)["answering"]
    assert "answering" not in all_pass(game).turn_view(WATCHER)


def test_bots_answer_together_and_within_a_second():
    room = Simulation.playing("mahjong", "ann", pace="normal")
    room.play_until(lambda: room.mover == "ann" and not room.game.offer)
    room.wait(10)
    room.move("ann")
    pauses = [pause_before(turn, room.now) for turn in bot_turns(room.model).values()]
    assert len(pauses) == 3 and all(0 < pause.before + pause.thinking < 0.7 for pause in pauses)


def test_only_its_owner_is_told_what_a_hand_waits_for():
    game = scene()
    assert [text["tiles"] for text in waits_of(game, 0)] == [["1s", "4s"]]
    assert waits_of(game, 1) == waits_of(game, WATCHER) == []


def test_each_discard_that_leaves_a_hand_ready_says_what_would_bar_the_win():
    captions = scene(draws="4s").turn_view(0)["captions"]
    assert captions["discard 4s"]["tiles"] == ["1s", "4s"]
    assert captions["discard 4s"]["furiten"] == "discarded"
    # With a pair of dragons there is no pinfu, and a single wait has none either.
    assert captions["discard 7z"] == {
        "id": "waits",
        "tiles": ["7z"],
        "furiten": "discarded",
        "no_yaku": ["7z"],
        "closed": True,
    }


def test_a_ron_without_a_yaku_is_refused_with_that_reason():
    game = play(all_pass(play(scene(), "0 discard 3p")), "1 discard 4s")
    assert refusal(game, 0, "ron") == "Your hand is complete, but a win needs a yaku."


def test_the_five_of_bamboo_is_not_read_as_the_five_of_spades():
    record = {"game": "mahjong", "players": 4, "decks": ["5S, 1m"], "moves": [[0, "Discard 5S"]]}
    assert replay(find_game("mahjong"), parse_record(record)).view(1)["zones"]["offered:0"]["cards"] == ["5s"]
