"""Very long matches, played on a real server through its public interface."""

from typing import Any, NamedTuple

from tests.support.clients import Guest, Socket, on_turn
from tests.support.server import Server


class Long(NamedTuple):
    code: str
    match: str


def bots_table(server: Server, host: Guest, game: str, **rules: Any) -> Socket:
    """The host's socket at a table where only bots play, as fast as they can."""
    socket: Socket = server.connect(host.open_room(game, pace="instant", **rules), host)
    socket.do("stand")
    for seat in range(len(socket.view["room"]["seats"])):
        socket.do("bot", seat=seat)
    socket.do("start")
    return socket


def played_by_bots(server: Server, host: Guest, game: str, **rules: Any) -> Long:
    socket = bots_table(server, host, game, **rules)
    while socket.view["status"] == "playing":
        socket.receive()
        socket.frames.clear()
    return Long(socket.code, socket.view["match"])


def left_in_play(server: Server, host: Guest, moves: int) -> Long:
    """Six-seat Durak against bots, which waits for the host's move."""
    code = host.open_room("durak", players=6, options={"deals": 99}, pace="instant")
    socket = server.connect(code, host)
    for seat in range(1, 6):
        socket.do("bot", seat=seat)
    socket.do("start")
    while on_turn([socket]) and socket.seq < moves:
        socket.ask("move", move=socket.legal[0], seq=socket.seq)
        socket.frames.clear()
    assert socket.view["status"] == "playing", "the match ended too soon"
    return Long(code, socket.view["match"])
