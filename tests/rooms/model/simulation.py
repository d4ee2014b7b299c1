"""A room's model with a made-up clock: what the live shell does, with no socket, database or sleep."""

import json
from random import Random

import pytest
from msgspec.structs import asdict

from app.core.errors import reason_of
from app.core.messages import Refused
from app.protocol.commands import HouseRules, parse_frame
from app.protocol.entries import Entry, decode_entry, encode_entry
from app.protocol.internal import Asked, BotMove, Connect, Tick
from app.rooms.model import permissions, queries
from app.rooms.model.commands.rules import new_room
from app.rooms.model.deadlines import deadlines
from app.rooms.model.decide import decide
from app.rooms.model.presence import Presence, Site
from app.rooms.model.step import enter, follow, load

START = 1_800_000_000.0
BOT_SECONDS = 1


class Simulation:
    """Users are plain words. `ann` owns the room."""

    def __init__(self, game="black-donka", *, seed=0, quick=False, seeking=False, **rules):
        self.now, self.random = START, Random(seed)
        self.site = Site(random=Random(seed))
        self.connected, self.on_forms, self.readers, self.steps = set(), set(), set(), []
        rules = HouseRules.model_validate({"game": game, "pace": "instant", **rules})
        state = new_room("ann", rules, self.site.random).but(quick=quick, seeking=seeking)
        self.journal = [encode_entry(Entry("open", self.now, asdict(state)))]
        self.load()

    @classmethod
    def playing(cls, game="black-donka", people="ann bob cat dan", **rules):
        """These people connected and seated in this order, bots in the other seats, and the match begun."""
        room, people = cls(game, **rules), people.split()
        room.connect(*people)
        for seat in range(1, len(room.state.seats)):
            room.do(people[seat], "sit", seat=seat) if seat < len(people) else room.do(
                "ann", "bot", seat=seat
            )
        room.do("ann", "start")
        return room

    @classmethod
    def duel(cls, **rules):
        """Returns the room, the player who is waited for, and the other."""
        room = cls.playing("deberts", "ann bob", players=2, **rules)
        return room, room.mover, {"ann": "bob", "bob": "ann"}[room.mover]

    @property
    def state(self):
        return self.model.state

    @property
    def game(self):
        return self.model.match.game

    @property
    def mover(self):
        return self.state.seats[self.game.waiting()[0]].user

    @property
    def changes(self):
        return [step.entry.type for step in self.steps]

    def seat(self, user):
        return self.state.seat_of(user)

    def allowed(self, user):
        return permissions.allowed(self.model, permissions.as_known(self.state, user), self.now)

    def load(self):
        """As a process does that has not had the room in memory."""
        entries = [decode_entry(entry) for entry in self.journal]
        first = max(seq for seq, entry in enumerate(entries) if entry.type in ("open", "start"))
        self.model = load(first, entries[first], Presence(self.now), self.site, self.now)
        for entry in entries[first + 1 :]:
            follow(self.model, entry, self.now)
        self._note_presence()

    def restart(self, seconds):
        """No server runs for so long, and every socket is lost."""
        self.now += seconds
        self.site.downtime += seconds
        self.site.presence_known_since = self.now
        self.connected.clear()
        self.readers.clear()
        self.load()
        self.wait(0)

    def connect(self, *users):
        for user in users:
            self.submit(Connect(user))
            self.connected.add(user)
            self._note_presence()
        self.wait(0)

    def read_summaries(self, *users):
        """Their sockets ask to be waited for."""
        self.readers |= set(users)
        self._note_presence()
        self.wait(0)

    def disconnect(self, *users):
        self.connected -= set(users)
        self.readers -= set(users)
        self._note_presence()
        self.wait(0)

    def wait(self, seconds):
        """Deadlines and bots' turns come in their order. A bot takes a second."""
        until, bots_at = self.now + seconds, self.now + BOT_SECONDS
        while True:
            self._tick()
            bots = queries.bot_turns(self.model)
            if bots and self.now >= bots_at:
                self._move_for(next(iter(bots.values())).seat)
                bots_at = self.now + BOT_SECONDS
                continue
            times = [due.at for due in deadlines(self.model)] + ([bots_at] if bots else [])
            if min(times, default=until + 1) > until:
                self.now = until
                return
            self.now = min(times)

    def submit(self, command):
        change = decide(self.model, command, self.now)
        result = change and enter(self.model, command, change, self.now)
        if result:
            self.journal.append(encode_entry(result.entry))
            self.steps.append(result)
        return result

    def do(self, user, type, /, **fields):
        result = self.submit(Asked(user, parse_frame(json.dumps({"type": type, **fields}))))
        self._tick()
        return result

    def refused(self, user, type, /, **fields):
        """The refusal's `reason`."""
        with pytest.raises(Refused) as refusal:
            self.do(user, type, **fields)
        return reason_of(refusal.value)

    def move(self, user=None):
        user = user or self.mover
        return self.do(user, "move", move=self.game.legal()[self.seat(user)][0], seq=self.model.seq)

    def play_out(self):
        self.play_until(lambda: self.state.status != "playing")

    def play_until(self, condition):
        while not condition():
            assert self.state.status == "playing"
            self.move() if self.mover and not self.state.seats[self.seat(self.mover)].bot else self.wait(1)

    def agree(self, *users):
        for user in users:
            self.do(user, "vote", id=self.state.proposal.id, agree=True)

    def _tick(self):
        for _ in range(50):
            if not self.submit(Tick()):
                return
        raise AssertionError(f"a deadline is not cleared by its change: {self.changes[-3:]}")

    def _move_for(self, seat):
        legal = queries.bot_view(self.model, seat).sight.legal
        move = self.random.choice(legal) if seat in self.game.waiting() else None
        self.submit(BotMove(seat, move, self.model.seq))

    def _note_presence(self):
        self.model.presence.update(
            self.connected | self.on_forms, self.connected, self.now, watched=bool(self.connected)
        )
        self.model.presence.update_readers(self.readers, self.now)
