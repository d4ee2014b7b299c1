"""Rooms that schema 0001 stored in mid-deal open and play on. `released/` is frozen: never edit it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from app import DATA
from tests.support.clients import Guest, play_on
from tests.support.processes import eventually
from tests.support.server import Server

FOLDER = Path(__file__).parent / "released"
ROOMS = json.loads((FOLDER / "rooms.json").read_text())


def names(rows):
    return [[[holder["name"] or holder["bot"] for holder in seat] for seat in row["holders"]] for row in rows]


def come_back(server, room):
    guests = [Guest(server, player["id"], player["name"], player["token"]) for player in room["players"]]
    return [server.connect(room["code"], guest) for guest in guests]


@pytest.mark.sweep
def test_every_room_is_as_it_was_left_and_plays_to_its_end(database):
    restore = [sys.executable, "-m", "app", "restore", FOLDER / "rooms-0001.backup", "--database", database]
    subprocess.run(restore, cwd=DATA, check=True, capture_output=True)
    with Server(database) as server:
        for name, room in ROOMS.items():
            players = come_back(server, room)
            view = players[-1].view
            assert [(one.hand, one.legal) for one in players] == [
                (p["hand"], p["legal"]) for p in room["players"]
            ]
            assert [view[key] for key in ("status", "match", "totals")] == [
                room["status"],
                room["match"],
                room["totals"],
            ]
            assert names(view["table"]["sheet"]) == room["holders"]
            assert (view["room"]["owner"], view["room"]["proposal"]) == (room["players"][0]["id"], None)
            assert (view["room"]["rated"], view["room"]["clock"] == 45) == (
                name == "public with no clock",
            ) * 2
            play_on(players)
            stored = players[0].guest.get(f"/api/matches/{room['match']}").json()
            assert stored["outcome"] == {
                "reason": "played",
                "winners": players[0].view["room"]["result"]["winners"],
            }
            assert names(stored["rows"]) == names(players[0].view["table"]["sheet"])
            for player in players[: None if view["room"]["public"] else 1]:
                player.do("rematch")
            players[0].until(lambda view: view["status"] == "playing")
        eventually(
            lambda: server.sql("SELECT matches FROM ratings") == [(1,), (1,)], "the public match's rating"
        )
        assert server.log() == ""
