"""Players who keep playing through anything, as a browser does, and remember all that they were shown."""

import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

from websockets.exceptions import WebSocketException

from app.engine.records.record import parse_record
from app.engine.records.referee import set_up
from app.games import find_game
from app.protocol.entries import encode_entry
from tests.support.clients import Socket
from tests.support.packing import whole_journal
from tests.support.processes import eventually


class Regular:
    def __init__(self, seated, servers):
        """Whenever the line drops, the next of `servers` is tried."""
        self.guest, self.code, self.seat = seated.guest, seated.code, seated.view["seat"]
        self.view, self.errors = seated.view, []
        self.shown = {}  # by `seq`, what its entry in the journal must say
        self.sheets = {}  # by match
        self.last_orders, self.dismissed = threading.Event(), threading.Event()
        self._servers, self._random = itertools.cycle(servers), Random(self.seat)
        self._unanswered = None
        self.is_done = False

    def play(self):
        while not self.dismissed.is_set():
            with suppress(OSError, EOFError, WebSocketException):
                socket = Socket(next(self._servers), self.code, self.guest)
                with socket.raw:
                    assert socket.seq >= self.view["seq"], "something that was shown has been lost"
                    self.view = socket.view
                    self._sit_at(socket)
            time.sleep(0.05)

    def _sit_at(self, socket):
        if self._unanswered:
            socket.send(**self._unanswered, ref="mine")
        while not self.dismissed.is_set():
            self.sheets[self.view["match"]] = [row["scores"] for row in self.view["table"]["sheet"]]
            closing = self.last_orders.is_set()
            if not self._unanswered and (command := self._next_command()):
                self._unanswered = command
                socket.send(**command, ref="mine")
            self.is_done = closing and self.view["status"] == "over" and not self._unanswered
            with suppress(TimeoutError):
                self._note(socket.receive(0.2), socket)

    def _next_command(self):
        if self.view["legal"]:
            return {"type": "move", "move": self._random.choice(self.view["legal"]), "seq": self.view["seq"]}
        if self.view["status"] == "over" and self.seat == 0 and not self.last_orders.is_set():
            return {"type": "rematch"}
        return None

    def _note(self, frame, socket):
        if frame["type"] == "update":
            acts = [{"seat": event["seat"]} for event in frame["events"] if event["event"] == "act"]
            self.shown[frame["seq"]] = {"type": frame["change"]} | (acts[0] if acts else {})
        if frame.get("ref") != "mine":
            return
        if frame["type"] == "error":
            self.errors.append(frame["code"])
        elif frame["change"] == "move":
            self.shown[frame["seq"]]["move"] = self._unanswered["move"]
        if frame.get("code") == "unsure":
            time.sleep(0.1)
            socket.send(**self._unanswered, ref="mine")
        else:
            self._unanswered = None


class Evening:
    def __init__(self, regulars, games):
        self.regulars, self._games = regulars, games

    def goes_on(self, changes=8):
        """Wait until everyone has seen so many more changes."""
        goals = [regular.view["seq"] + changes for regular in self.regulars]
        self.until(lambda: all(r.view["seq"] >= goal for r, goal in zip(self.regulars, goals, strict=True)))

    def until(self, condition):
        def holds():
            for game in self._games:
                if game.done():
                    game.result()
            return condition()

        eventually(holds)

    def errors(self):
        return {code for regular in self.regulars for code in regular.errors}


@contextmanager
def evening(*servers, tables=2, people=3):
    """Tables of people and bots, each spread over the servers. At the end everything is checked."""
    regulars = []
    for _ in range(tables):
        for seat, seated in enumerate(servers[0].table(people=people, options={"target": 20})):
            first = seat % len(servers)
            regulars.append(Regular(seated, servers[first:] + servers[:first]))
    servers[0].hang_up()
    with ThreadPoolExecutor(len(regulars)) as pool:
        under_way = Evening(regulars, [pool.submit(regular.play) for regular in regulars])
        try:
            under_way.goes_on()
            yield under_way
            under_way.goes_on()
            for regular in regulars:
                regular.last_orders.set()
            under_way.until(lambda: all(regular.is_done for regular in regulars))
        finally:
            for regular in regulars:
                regular.dismissed.set()
    for regular in regulars:
        assert_nothing_lost_or_doubled(servers[0], regular)
    assert under_way.errors() <= {"stale", "unsure"}


def assert_nothing_lost_or_doubled(server, regular):
    rows = whole_journal(server, regular.code)
    assert [seq for seq, _ in rows] == list(range(len(rows)))
    journal = [json.loads(encode_entry(entry)) for _, entry in rows]
    assert regular.shown
    for seq, shown in regular.shown.items():
        assert shown.items() <= journal[seq].items()
    matches = [entry["set"]["match"]["id"] for entry in journal if entry["type"] == "start"]
    listed = server.sql(
        "SELECT matches.id FROM matches JOIN rooms ON rooms.id = room_id WHERE code = :code",
        code=regular.code,
    )
    assert sorted(matches) == sorted(id for [id] in listed)
    moves = []
    for match in matches:
        stored = regular.guest.get(f"/api/matches/{match}").json()
        record = parse_record(regular.guest.get(f"/api/matches/{match}/record").json())
        game = set_up(find_game(record.game), record)
        for move in record.moves:
            game.apply(*move)
        assert (stored["sheet"], stored["totals"]) == ([row["scores"] for row in game.sheet], game.totals)
        seen = regular.sheets.get(match, [])
        assert seen == stored["sheet"][: len(seen)]
        moves += record.moves
    assert moves == [(entry["seat"], entry["move"]) for entry in journal if entry["type"] == "move"]
