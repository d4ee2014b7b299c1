"""A program that uses the public interface and nothing else."""

import itertools
import json
from dataclasses import dataclass

from websockets.sync.client import connect

from app.engine.boards import scene
from app.engine.cards import views

PATIENCE = 30


@dataclass
class Guest:
    server: object
    id: str
    name: str
    token: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def get(self, path, **params):
        return self.server.http.get(path, params=params or None, headers=self.headers)

    def post(self, path, **body):
        return self.server.http.post(path, json=body, headers=self.headers)

    def open_room(self, game="black-donka", **rules):
        answer = self.post("/api/rooms", game=game, **rules)
        assert answer.status_code == 201, answer.text
        return answer.json()["code"]


class Socket:
    """`view` is the first state with every update applied, and `frames` all that has arrived."""

    def __init__(self, server, code, guest, **options):
        self.guest, self.code = guest, code
        self.frames, self.view = [], {}
        self._refs = itertools.count()
        url = f"ws://127.0.0.1:{options.pop('port', server.port)}/ws/rooms/{code}{options.pop('query', '')}"
        options = {"additional_headers": guest.headers if guest else {}, "max_queue": None, **options}
        self.raw = connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=1, **options).__enter__()
        assert self.receive()["type"] == "state"

    @property
    def seq(self):
        return self.view["seq"]

    @property
    def legal(self):
        return self.view["legal"]

    @property
    def hand(self):
        return self.view["table"]["zones"][f"hand:{self.view['seat']}"]["cards"]

    @property
    def allowed(self):
        return next(frame["allowed"] for frame in reversed(self.frames) if "allowed" in frame)

    def close(self):
        self.raw.close()

    def send(self, type, **fields):
        self.raw.send(json.dumps({"type": type, **fields}, separators=(",", ":")))  # as a page writes it

    def receive(self, timeout=PATIENCE):
        text = self.raw.recv(timeout)
        self.frames.append(json.loads(text))
        frame = json.loads(text)
        if frame["type"] == "update":
            assert frame["seq"] == self.seq + 1, "an update was skipped or repeated"
        if "seq" in frame:
            self.view |= frame
            for event in frame.get("events", []):
                (views if "zones" in self.view["table"] else scene).advance(self.view["table"], event)
        return self.frames[-1]

    def expect(self, type):
        """The next frame of this type."""
        while (frame := self.receive())["type"] != type:
            pass
        return frame

    def until(self, condition):
        while not condition(self.view):
            self.receive()
        return self

    def reach(self, seq):
        return self.until(lambda view: view["seq"] >= seq)

    def ask(self, type, **fields):
        """Send a command and return its own answer: an update, or an error."""
        ref = f"r{next(self._refs)}"
        self.send(type, ref=ref, **fields)
        while (frame := self.receive()).get("ref") != ref:
            pass
        return frame

    def do(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["type"] != "error", answer
        return answer

    def refused(self, type, **fields):
        answer = self.ask(type, **fields)
        assert answer["type"] == "error", answer
        return answer

    def move(self, move=None):
        return self.do("move", move=move or self.legal[0], seq=self.seq)


def on_turn(sockets):
    """Bring the sockets level and return one that has a move, once one has; none if the match is over."""
    while True:
        newest = max(socket.seq for socket in sockets)
        movers = [socket for socket in sockets if socket.reach(newest).legal]
        if movers or sockets[0].view["status"] != "playing":
            return movers[0] if movers else None
        sockets[0].reach(newest + 1)


def play_on(sockets, moves=10_000):
    """Make first legal moves, so many or until the match is over."""
    for _ in range(moves):
        if (mover := on_turn(sockets)) is None:
            return
        mover.ask("move", move=mover.legal[0], seq=mover.seq)
    on_turn(sockets)


def to_a_summary(players):
    while not any("summary" in player.view for player in players):
        movers = [player for player in players if player.legal]
        seq = movers[0].move()["seq"]
        for player in players:
            player.reach(seq)


def bot_names(view):
    """By seat, what the room's bots are called in English."""
    return [f"Bot {bot.title()}" for bot in view["room"]["bots"]]
