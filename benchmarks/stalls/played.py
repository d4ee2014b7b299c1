"""Matches that are played on a real server through its public interface. Every area starts from them."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.clients import Guest, Socket, on_turn
from tests.support.server import KOZYR, Server


class Match(NamedTuple):
    code: str
    id: str


class Played(NamedTuple):
    host: tuple[str, str, str]  # the id, name and token of whoever owns their rooms
    wide: Match  # Money Box: 15 seats, 1,000 rows
    long: Match  # Black Donka to 1,001
    in_play: Match  # Durak: six seats, at move 8,000
    mahjong: Match  # a half game
    usual: Match  # Black Donka to 101
    for_two: Match  # Deberts


def played_in(folder: Path, share: float) -> Played:
    """Plays them, unless the folder has their database already."""
    contents = folder / "contents.json"
    if not contents.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with Server(f"sqlite:///{folder}/kozyr.db", program=KOZYR) as server:
            contents.write_text(json.dumps(_play(server.guest(), share)))
    host, *matches = json.loads(contents.read_text())
    return Played(host, *(Match(*match) for match in matches))


def _play(host: Guest, share: float) -> Played:
    rows = {"max_deals": round(1000 * share)}
    return Played(
        host=(host.id, host.name, host.token),
        wide=by_bots(host, "money-box", players=15, options=rows, totals=[5000] * 15),
        long=by_bots(host, "black-donka", options={"target": round(1001 * share)}),
        in_play=left_in_play(host, round(8000 * share)),
        mahjong=by_bots(host, "mahjong", options={"length": "half"}),
        usual=by_bots(host, "black-donka"),
        for_two=by_bots(host, "deberts", players=2),
    )


def bots_table(host: Guest, game: str, **rules: Any) -> Socket:
    """The host's socket at a table where only bots play, as fast as they can."""
    socket: Socket = host.server.connect(host.open_room(game, pace="instant", **rules), host)
    socket.do("stand")
    for seat in range(len(socket.view["room"]["seats"])):
        socket.do("bot", seat=seat)
    socket.do("start")
    return socket


def by_bots(host: Guest, game: str, **rules: Any) -> Match:
    socket = bots_table(host, game, **rules)
    while socket.view["status"] == "playing":
        socket.receive()
        socket.frames.clear()
    host.server.sql("UPDATE pack_queue SET due_at = due_at * 2")  # packing is a case of its own
    return Match(socket.code, socket.view["match"])


def left_in_play(host: Guest, moves: int) -> Match:
    """Against bots, which wait for the host's move."""
    code = host.open_room("durak", players=6, options={"deals": 99}, pace="instant")
    socket = host.server.connect(code, host)
    for seat in range(1, 6):
        socket.do("bot", seat=seat)
    socket.do("start")
    while on_turn([socket]) and socket.seq < moves:
        socket.ask("move", move=socket.legal[0], seq=socket.seq)
        socket.frames.clear()
    assert socket.view["status"] == "playing", "the match ended too soon"
    return Match(code, socket.view["match"])
