"""A fault in a game's rules costs one match, whose sheet is kept."""

import json
import subprocess
import sys

import pytest

from tests.support.clients import on_turn, play_on
from tests.support.server import Server


def flawed(flaw):
    return sys.executable, "-m", "tests.faults.flawed", flaw


def assert_closed_with_its_sheet(player, match, totals):
    room = player.until(lambda view: view["status"] == "waiting").view["room"]
    assert (room["ended"], room["totals"]) == ("broken", totals)
    stored = player.guest.get(f"/api/matches/{match}").json()
    assert (stored["status"], stored["sheet"]) == ("broken", [totals])
    player.do("rematch")
    assert (player.view["status"], player.view["totals"]) == ("playing", totals)


def break_a_match(folder, flaw):
    """Returns the log's one entry."""
    with Server(f"sqlite:///{folder / 'kozyr.db'}", program=flawed(flaw)) as server:
        players, neighbours = server.table(), server.table()
        play_on(players, 52)
        match, totals = players[0].view["match"], players[0].view["totals"]
        play_on(players)
        assert_closed_with_its_sheet(players[0], match, totals)
        assert on_turn(neighbours).move()["change"] == "move"
        [entry] = map(json.loads, server.log().splitlines())
    assert "ZeroDivisionError" in entry["traceback"]
    return entry


def test_a_game_that_raises_stops_only_its_room_and_the_log_reproduces_it(tmp_path):
    record = break_a_match(tmp_path, "trick_taken")["record"]
    command = [*flawed("trick_taken"), "replay", "-"]
    replayed = subprocess.run(command, input=json.dumps(record), capture_output=True, text=True)
    assert "ZeroDivisionError: a flaw in the rules" in replayed.stderr


def test_a_prompt_that_raises_is_caught_with_the_move_that_led_to_it(tmp_path):
    assert len(break_a_match(tmp_path, "prompt")["record"]["moves"]) == 52 + 4


@pytest.mark.sweep
def test_a_journal_that_a_correction_has_made_illegal_is_closed_and_goes_on_from_its_totals(database):
    with Server(database) as server:
        players = server.table()
        play_on(players, 52 + 12)
        server.stop()
        server.program = flawed("stricter")
        server.start()
        before = players[0]
        back = server.connect(before.code, before.guest)
        assert_closed_with_its_sheet(back, before.view["match"], before.view["totals"])
        assert len(back.guest.get(f"/api/matches/{before.view['match']}/record").json()["moves"]) == 64
