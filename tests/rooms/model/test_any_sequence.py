"""Every command, connection, merge and passage of time, in seeded random order, against docs/seats.md.

The checks keep their own books of who is there, who is who and who has agreed, and do not ask the model.
"""

import copy
from contextlib import suppress
from random import Random

import pytest

from app.core.messages import Refused
from app.protocol.entries import decode_entry
from app.protocol.internal import Asked, AwaitNewcomer, DeleteUser, JoinQuickTable, Merge
from app.protocol.state import DAY
from app.rooms.model import deadlines, permissions
from app.rooms.model.commands import pacing, playing, proposals, starting, voting
from app.rooms.model.match import Match
from app.rooms.model.model import RoomModel
from app.rooms.model.presence import Presence
from app.rooms.model.step import follow, load
from tests.rooms.model.simulation import Simulation

USERS = ["ann", "bob", "cat", "dan", "eve", "fay"]
TABLES = [
    {"game": "deberts", "players": 2, "options": {"target": 1}},
    {"game": "deberts", "players": 4, "options": {"target": 1}},
    {"game": "black-donka", "players": 4, "options": {"target": 1, "passing": "left"}},
    {"game": "durak", "players": 3, "options": {}},
    {"game": "durak", "players": 4, "options": {"deck": 24}},
    {"game": "point", "players": 3, "options": {}},
    {"game": "oink", "players": 2, "options": {}},
]
LIMITS = [{}, {}, {"clock": 20}, {"clock": 300}, {"bank": {"seconds": 200, "increment": 2, "byoyomi": 5}}]
SLOW_LIMITS = [{"slow": True, "clock": clock} for clock in (None, 100, DAY, 3 * DAY)]
WAITS = [0.2, 0.2, 3, 11, 30, 61, 125, 90_000]
QUESTIONS = ["takeback", "bot", "substitute", "reclaim", "adjourn", "abandon", "draw", "join", "claim"]
PLAIN = ["stand", "start", "relink", "back", "resume", "resign", "rematch", "skip"]


class Watched(Simulation):
    """Checks each step as it is made."""

    def __init__(self, seed, *, slow=False):
        self.dice = dice = Random(seed)
        public = dice.random() < 0.4
        self.left_at, self.human, self.gone = {}, {user: user for user in USERS}, set()
        self.hands, self.agreed, self.willing, self.offered = set(), set(), {"ann"}, {}
        self.limits = [*SLOW_LIMITS * 3, {"slow": False}] if slow else LIMITS
        rules = dice.choice(TABLES[:-1] if slow else TABLES) | dice.choice(SLOW_LIMITS if slow else LIMITS)
        self.wishes, self.due_at = {}, None
        self.read_until, self.shown_deals = {}, 0
        quick, pace = public and not slow and dice.random() < 0.4, dice.choice(["instant", "fast", "normal"])
        super().__init__(seed=seed, public=public, quick=quick, seeking=quick, pace=pace, **rules)

    def load(self):
        super().load()
        entries = [decode_entry(entry) for entry in self.journal]
        self.follower = load(0, entries[0], Presence(self.now), self.site, self.now)
        for entry in entries[1:]:
            follow(self.follower, entry, self.now)

    def disconnect(self, *users):
        self.left_at |= dict.fromkeys(self.connected & set(users), self.now)
        self.read_until |= dict.fromkeys(self.readers & set(users), self.now)
        super().disconnect(*users)

    def restart(self, seconds):
        self.left_at |= dict.fromkeys(self.connected, self.now)
        super().restart(seconds)

    def absent_for(self, user):
        """As far as anybody can know."""
        if user in self.connected or self.site.presence_known_since is None or self.state.slow:
            return 0
        return self.now - max(self.left_at.get(user, 0), self.site.presence_known_since)

    def submit(self, command):
        before, match = self.state, self.model.match
        clocks = match.clocks.deadlines() if match else {}
        waited = dict(match.clocks.turn_starts) if match else {}
        deal = match and (match.setup.id, match.game.deals)
        is_move = isinstance(command, Asked) and command.command.type == "move"
        banks = match.clocks.reserves(self.now) if match else []
        offered = {user: self.allowed(user) for user in before.people} if is_move else {}
        legal = match.game.legal() if match and before.slow else {}
        try:
            step = super().submit(command)
        except Refused:
            assert self.state is before, "a refusal changed the room"
            raise
        if step:
            user = command.user if isinstance(command, Asked) else None
            self.note_consent(step, command, user, before)
            self.check_follower(step)
            self.check_people(step, before, deal)
            self.check_consent(step, before, user, waited)
            self.check_clocks(step, before, clocks)
            self.check_pace(step, before, banks)
            self.check_ending(step)
            self.check_short_cuts(step, offered)
            self.check_turns(step, command, before, clocks, legal)
        return step

    def note_consent(self, step, command, user, before):
        frame = command.command if user else None
        if frame and frame.type == "propose":
            self.agreed, self.question = {user}, frame
        elif frame and frame.type == "vote" and frame.agree:
            self.agreed.add(user)
        elif frame and (frame.type in ("sit", "start", "rematch") or getattr(frame, "user", None) == user):
            self.willing.add(user)
        elif isinstance(command, JoinQuickTable):
            self.willing.add(command.user)
        if frame and frame.type == "automate":
            self.wishes.setdefault(user, set()).add(frame.moves)
        if frame and frame.type == "place" and frame.user != user:
            self.willing.discard(frame.user)
        if step.entry.type in ("reclaim", "substitute"):
            self.willing.add(self.state.seats[self.question.seat].user)
        if step.entry.type == "reclaim":
            self.same_human(before.seats[self.question.seat].user, self.state.seats[self.question.seat].user)

    def same_human(self, old, new):
        self.human = {
            user: self.human[new] if human == self.human[old] else human for user, human in self.human.items()
        }

    def check_follower(self, step):
        """Another process, which reads the entry, has the same room."""
        read = follow(self.follower, decode_entry(self.journal[-1]), self.now + 5)
        assert self.follower.state == self.state
        assert (read.table, read.reseated, read.outcome) == (step.table, step.reseated, step.outcome)
        if match := self.model.match:
            other = self.follower.match
            assert (other.clocks.deadlines(), other.holders.by_row) == (
                match.clocks.deadlines(),
                match.holders.by_row,
            )
            assert match.game.replay_view(read.events) == match.game.replay_view(step.events)
            assert (other.game.winners, other.moves) == (match.game.winners, match.moves)

    def check_people(self, step, before, deal):
        state, change = self.state, step.entry.type
        assert len(set(state.people)) == len(state.people)
        assert set(state.people) <= set(state.members)
        assert not set(state.removed) & set(state.members), "somebody who was removed is back"
        assert not state.members or {state.owner, state.host} <= set(state.members)
        assert (
            state.owner == before.owner
            or change in ("host", "reclaim", "merge", "leave")
            or not before.members
        )
        assert not state.public or state.clock or state.bank
        assert not state.pinned or (state.pinned.startswith("https:") and not state.public)
        if state.status != "playing":
            return
        if deal != (state.match.id, self.game.deals):
            self.hands = set()
        if change == "substitute":
            newcomer = self.human[state.seats[self.question.seat].user]
            seen = {seat for user, seat in self.hands if self.human[user] == newcomer}
            assert seen <= {self.question.seat}, "two hands in one deal"
        self.hands |= {(user, state.seat_of(user)) for user in state.people}
        if state.public and change not in ("start", "merge", "leave"):
            assert [seat.user for seat in state.seats] == [seat.user for seat in before.seats]
            stood_in = [number for number, seat in enumerate(state.seats) if seat.user and seat.bot]
            assert all(map(state.has_forfeited, stood_in)), "a bot plays a public match in somebody's name"

    def check_consent(self, step, before, user, waited):
        change, players = step.entry.type, set(before.people)
        silent = players - self.agreed
        if change == "start" and before.public:
            is_met = before.slow or set(self.state.people) <= self.connected
            assert is_met, "a public match began without a player"
            assert set(self.state.people) <= self.willing, "a public match began against a player's will"
        if change == "takeback" or (before.public and change in ("abandon", "adjourn")):
            assert not silent, f"{change} without the yes of {silent}"
        elif change == "abandon":
            asker, others = self.state.decision.by, players - {self.state.decision.by}
            all_away = all(self.absent_for(other) >= 60 for other in others)
            long_gone = all(
                other not in self.connected and self.now - self.left_at.get(other, 0) >= 86_400
                for other in silent
            )
            assert not silent if before.slow else long_gone or (asker == before.owner and all_away)
        elif before.slow and change in ("adjourn", "stand-in", "substitute", "forfeit"):
            self.check_slow_consent(change, before, silent, waited)
        elif change in ("adjourn", "stand-in", "substitute"):
            inattentive = {
                player
                for seat, player in ((before.seat_of(player), player) for player in players)
                if self.absent_for(player) >= 60
                or before.seats[seat].bot
                or self.now - waited.get(seat, self.now) >= 120
            }
            if change == "stand-in" and len(self.agreed) > 1:  # two friends may speak for a third
                inattentive.add(before.seats[self.question.seat].user)
            assert silent <= inattentive, f"{change} without the yes of {silent - inattentive}"
        elif change == "reclaim":
            assert len(self.agreed) > 1
            if before.seats[self.question.seat].user in self.connected:
                assert self.now - before.proposal.asked_at >= 10
        elif change == "forfeit" and (forfeit := self.state.forfeits[-1]).reason == "forfeit":
            absent = self.absent_for(before.seats[forfeit.seat].user)
            assert before.public
            assert absent >= 120 or before.time_outs.count(forfeit.seat) == 2
        if step.outcome and before.public:
            self.willing = set()
        if change == "join":
            assert not silent, f"a match was given up without the yes of {silent}"
            assert self.absent_for(self.state.decision.by) < 10 or self.now - before.proposal.asked_at < 10
            assert not before.match.rated
            self.willing = set(self.agreed)

    def check_slow_consent(self, change, before, silent, waited):
        """Only a deadline that has passed costs anybody anything."""
        limit = before.clock or 14 * DAY
        late = {seat for seat, since in waited.items() if self.now >= since + limit} | set(before.overdue)
        silent = {seat for seat in map(before.seat_of, silent) if not before.has_forfeited(seat)}
        if change == "forfeit":
            assert self.state.forfeits[-1].seat in late, "a forfeit with time left"
            assert before.public or self.state.decision.what == "claim", "a friend forfeited unclaimed"
            assert before.public or silent <= late
        elif not (change == "stand-in" and self.question.seat in late):
            assert not silent, f"{change} in a slow room without the yes of {silent}"

    def check_turns(self, step, command, before, clocks, legal):
        state, entry = self.state, step.entry
        self.due_at = step.due_at
        waiting = self.game.waiting() if state.is_running else ()
        assert all(seat in waiting and not state.seats[seat].bot for seat in entry.awaited)
        if waiting and not (state.automatic or state.summary or self.game.moment):
            people = {seat for seat in waiting if not state.seats[seat].bot}
            assert set(entry.awaited) == people - set(state.timed_out)
        if not (before.slow and state.slow):
            return
        assert not state.away and entry.type not in ("away", "time-out")
        assert not state.decision or state.decision == before.decision or state.decision.result != "lapsed"
        if entry.type == "overdue":
            assert self.now >= clocks[state.overdue[-1]]
        if entry.automatic:
            human = self.human[before.seats[entry.seat].user]
            wished = {wish for user in self.wishes if self.human[user] == human for wish in self.wishes[user]}
            assert wished - {"off"}, "a move was made for somebody who never asked"
            assert legal[entry.seat] == [entry.move] or ("passes" in wished and self.game.is_pass(entry.move))

    def check_pace(self, step, before, banks):
        state, match = self.state, self.model.match
        if step.entry.type == "start":
            self.shown_deals = 0
        if match:
            self.shown_deals += sum(event["event"] == "deal" for event in match.game.replay_view(step.events))
        if before.summary:
            assert step.entry.type != "move", "play ran on behind a summary"
        if before.summary and state.is_running:
            assert match.clocks.reserves(self.now) == banks
        if summary := state.summary:
            assert state.is_running and state.pace != "instant"
            assert not match.clocks.turn_starts, "a clock runs behind a summary"
            assert self.shown_deals < match.game.deals, "the next deal is seen while no clock runs"
            for user in (state.seats[seat].user for seat in summary.seats if not before.summary):
                assert user in self.readers or self.now - self.read_until.get(user, 0) < 5
        elif match and step.entry.type != "takeback":
            assert self.shown_deals == match.game.deals, "a deal was never shown"
            if (
                step.rows
                and state.is_running
                and state.pace != "instant"
                and not (state.skipping or state.slow)
            ):
                assert not {seat.user for seat in state.seats if not seat.bot} & self.readers
        if state.skipping:
            seats = [self.seat(user) for user in state.people if not state.has_forfeited(self.seat(user))]
            assert not set(seats) & set(match.game.legal()), "somebody who is playing was hurried"

    def check_clocks(self, step, before, clocks):
        """A deadline belongs to the turn."""
        if (
            clocks
            and self.state.is_running
            and step.entry.type not in ("move", "takeback", "time-back", "start")
        ):
            all_away = set(self.state.people) <= set(self.state.away)
            assert self.model.match.clocks.deadlines() == clocks or (
                all_away and not self.state.runs_unattended
            )
        assert self.state.slow or (step.due_at is not None) == bool(
            self.state.is_running and (self.state.public or self.state.bank)
        )

    def check_ending(self, step):
        if step.outcome and step.outcome.ranks:
            assert self.game.over
            assert self.game.winners == step.outcome.winners or not self.state.forfeits
            for forfeit in self.state.forfeits:
                assert forfeit.seat not in step.outcome.winners
            if self.state.forfeits:
                assert step.outcome.ranks[self.state.forfeits[0].seat] == max(step.outcome.ranks)

    def check_short_cuts(self, step, offered):
        """What a move says that it has left alone, it has."""
        for user, before in offered.items() if step.permissions != "any" else ():
            if step.permissions == "takebacks":
                before = permissions.after_a_move(self.model, user, before, self.now)
            assert before == self.allowed(user)

    # What may happen.

    def act(self):
        dice = self.dice
        here = sorted(self.connected)
        deeds = {self.come: 3, self.go: 1.5, self.pass_time: 2, self.merge: 0.15, self.delete: 0.05}
        deeds |= {self.outage: 0.15, self.bus: 0.1}
        if here:
            deeds |= {self.any_command: 4, self.offered_command: 8, self.play: 6, self.play_bots: 0.25}
        dice.choices(list(deeds), list(deeds.values()))[0]()
        if self.state.slow and self.state.is_running:
            soonest = min((due.at for due in deadlines.deadlines(self.model)), default=None)
            is_swept = soonest is None or (self.due_at is not None and self.due_at <= soonest)
            assert is_swept or soonest < self.now + 15, "a room that leaves memory would not be woken"
        elif (proposal := self.state.proposal) and not self.state.slow:
            assert self.now < proposal.asked_at + 70, "a vote hangs"
        if summary := self.state.summary:
            players = [user for user in self.state.people if not self.state.has_forfeited(self.seat(user))]
            since = max(summary.shown_at, self.site.presence_known_since or 0)
            is_watched = self.connected or self.state.runs_unattended
            assert len(players) == 1 or not is_watched or self.now <= since + 12, "a summary holds others up"
        if self.state.owner in self.connected:
            assert self.state.host == self.state.owner or self.changes[-1] == "merge"

    def come(self):
        if outside := [user for user in USERS if user not in (*self.gone, *self.state.removed)]:
            user = self.dice.choice(
                self.dice.choice([outside, [u for u in outside if u in self.state.people] or outside])
            )
            if self.state.quick:
                with suppress(Refused):
                    self.submit(JoinQuickTable(user))
            self.connect(user)
            if self.dice.random() < 0.6:
                self.read_summaries(user)
            if user not in self.state.people:
                self.submit(AwaitNewcomer())

    def go(self):
        self.disconnect(self.dice.choice(USERS))

    def pass_time(self):
        if self.state.slow:
            return self.wait(self.dice.choice([3, 61, 125, 4000, 90_000, 4 * DAY, 15 * DAY]))
        return self.wait(
            self.dice.choice(WAITS[:-1] if self.state.is_running or self.dice.random() < 0.5 else WAITS)
        )

    def outage(self):
        self.restart(self.dice.choice([2, 500, 90_000]))

    def bus(self):
        self.site.presence_known_since = None if self.site.presence_known_since is not None else self.now
        self.wait(0)

    def merge(self):
        guest, account = self.dice.sample(USERS, 2)
        if not {guest, account} & self.gone:
            self.gone.add(guest)
            self.disconnect(guest)
            self.same_human(guest, account)
            self.left_at[account] = max(self.left_at.get(account, 0), self.left_at.get(guest, 0))
            if guest in self.willing:
                self.willing.add(account)
            self.submit(Merge(account, (guest,)))
            assert self.submit(Merge(account, (guest,))) is None, "a merge is not idempotent"
            self.disconnect(*self.state.removed)

    def delete(self):
        user = self.dice.choice(USERS)
        self.gone.add(user)
        self.disconnect(user)
        self.submit(DeleteUser(user))
        assert user not in self.state.members
        self.wait(0)

    def play(self):
        for _ in range(self.dice.choice([1, 1, 3, 40])):
            legal = self.game.legal() if self.state.is_running and not self.state.summary else {}
            movers = [user for user in sorted(self.connected) if self.seat(user) in legal]
            if movers := [user for user in movers if not self.state.has_forfeited(self.seat(user))]:
                user = self.dice.choice(movers)
                self.do(user, "move", move=self.dice.choice(legal[self.seat(user)]), seq=self.model.seq)

    def play_bots(self):
        """Long enough for somebody to go out, or for a deal to end."""
        with suppress(Refused):
            for seat in self.allowed(self.state.host).bot:
                self.do(self.state.host, "bot", seat=seat)
            self.do(self.state.host, "start")
        for _ in range(25):
            for user in self.state.people if self.model.match and self.model.match.people_are_out else ():
                if self.allowed(user).skip:
                    self.do(user, "skip")
            self.play()
            self.wait(2)

    def any_command(self):
        dice = self.dice
        seat, other = dice.randrange(-1, 5), dice.choice(USERS)
        type, fields = dice.choice(
            [
                (dice.choice([plain for plain in PLAIN if plain != "resign"]), {}),
                (dice.choice(["sit", "bot", "clear"]), {"seat": seat}),
                (dice.choice(["remove", "readmit", "host"]), {"user": other}),
                ("place", {"seat": seat, "user": other}),
                ("swap", {"seats": [seat, dice.randrange(4)]}),
                (
                    "configure",
                    dice.choice([*TABLES, *self.limits, {"clock": None}, {"public": dice.random() < 0.5}]),
                ),
                ("ready", {"row": dice.randrange(3)}),
                ("pin", {"url": dice.choice([None, "https://example.org/call", "javascript:alert(1)"])}),
                ("entropy", {"hex": "c0ffee"}),
                ("propose", {"what": dice.choice(QUESTIONS), "seat": seat}),
                ("propose", {"what": dice.choice(QUESTIONS), "seat": seat}),
                ("vote", {"id": self.state.proposal.id if self.state.proposal else 0, "agree": True}),
                ("move", {"move": "pass", "seq": dice.randrange(self.model.seq + 2)}),
            ]
        )
        with suppress(Refused):
            self.do(dice.choice(sorted(self.connected)), type, **fields)
        self.disconnect(*self.state.removed)

    def offered_command(self):
        """Whatever `allowed` offers is accepted."""
        offers = [(user, *offer) for user in sorted(self.connected) for offer in self.offers(user)]
        if offers:
            weights = {
                "vote": 12,
                "start": 15,
                "rematch": 10,
                "sit": 10,
                "resume": 5,
                "ready": 5,
                "skip": 10,
                "propose": 2,
                "automate": 2,
                "resign": 0.1,
            }
            chances = [
                weights.get(type, 0.3) / (8 if fields.get("agree") is False else 1)
                for _, type, fields in offers
            ]
            [(user, type, fields)] = self.dice.choices(offers, chances)
            self.do(user, type, **fields)
            self.disconnect(*self.state.removed)

    def offers(self, user):
        allowed = self.allowed(user)
        yield from ((type, {}) for type in PLAIN if getattr(allowed, type))
        yield from (
            (type, {"seat": seat}) for type in ("sit", "bot", "clear") for seat in getattr(allowed, type)
        )
        for type in ("remove", "readmit", "host"):
            yield from ((type, {"user": other}) for other in getattr(allowed, type))
        yield from (("place", {"user": other, "seat": 0}) for other in allowed.place)
        for what in QUESTIONS:
            seats = getattr(allowed.propose, what)
            yield from (
                ("propose", {"what": what, "seat": seat})
                for seat in ([None] if seats is True else seats or ())
            )
        if allowed.automate:
            yield "automate", {"moves": self.dice.choice(["off", "forced", "forced", "passes"])}
        if allowed.ready:
            yield "ready", {"row": self.state.summary.row}
        for agree in (True, False):
            if allowed.agree if agree else allowed.decline:
                yield "vote", {"id": self.state.proposal.id, "agree": agree}


def has_a_way_forward(room):
    """Those who are waited for never move or vote. The rest must get a move or an end without resigning."""
    state, moves = room.state, len(room.model.match.moves)
    stallers = {state.seats[seat].user for seat in room.game.waiting()}
    players = {user for user in state.people if not state.has_forfeited(state.seat_of(user))}
    for _ in range(12):
        if room.state.match_id != state.match_id or room.state.status != "playing":
            return True
        if len(room.model.match.moves) > moves:
            return True
        if room.state.summary and len(players) == 1:  # who keeps nobody else waiting
            room.do(*players, "ready", row=room.state.summary.row)
        helpers = sorted(room.connected - stallers)
        for user in helpers:
            allowed, proposal = room.allowed(user), room.state.proposal
            if proposal and proposal.what != "bot" and allowed.decline:
                room.do(user, "vote", id=proposal.id, agree=False)
            elif allowed.agree and proposal.what == "bot":
                room.agree(user)
            elif allowed.resume:
                room.do(user, "resume")
            elif seats := set(allowed.propose.bot) & set(room.game.waiting()):
                room.do(user, "propose", what="bot", seat=min(seats))
        # Increments can build a bank up far beyond where it began.
        banks = [reserve.seconds for reserve in room.model.match.clocks.reserves(room.now)]
        room.wait(max([4 * DAY if state.slow else 31, *banks]))
    # With nobody there who has a say, a friendly or adjourned match rightly waits.
    has_a_say = {*players, room.state.host} & (room.connected - stallers)
    return not has_a_say and not (state.public and not state.adjourned)


def run(seed, acts=120, *, slow=False):
    room = Watched(seed, slow=slow)
    room.connect("ann")
    for act in range(acts):
        room.act()
        if act % 20 == 19 and room.state.status == "playing":
            trial = Simulation.__new__(Simulation)
            trial.__dict__ = room.__dict__ | {
                "journal": list(room.journal),
                "steps": [],
                "site": copy.deepcopy(room.site),
            }
            trial.site.presence_known_since = trial.site.presence_known_since or 0
            trial.connected, trial.random = set(room.connected), copy.deepcopy(room.random)
            trial.readers = set(room.readers)
            trial.load()
            assert has_a_way_forward(trial), f"the table is stuck after {room.changes}"
    return room


@pytest.mark.sweep
def test_no_sequence_breaks_a_rule_of_seats_or_leaves_a_table_stuck():
    changes = {change for seed in range(80) for change in run(seed).changes}
    rare = {
        "takeback",
        "substitute",
        "reclaim",
        "stand-in",
        "abandon",
        "forfeit",
        "lapse",
        "time-back",
        "merge",
    }
    assert (
        rare | {"time-out", "resign", "rematch", "leave", "readmit", "ready", "skip", "join", "pin"}
        <= changes
    )


@pytest.mark.sweep
def test_no_sequence_breaks_a_rule_of_slow_rooms():
    entries = [step.entry for seed in range(24) for step in run(seed, slow=True).steps]
    assert {"overdue", "low-time", "forfeit", "stand-in", "time-back"} <= {entry.type for entry in entries}
    assert any(entry.automatic for entry in entries)


@pytest.mark.sweep
@pytest.mark.soak
def test_many_more_slow_sequences():
    for seed in range(24, 200):
        run(seed, slow=True)


@pytest.mark.soak
@pytest.mark.parametrize("first", range(100, 700, 150))
def test_many_more_sequences(first):
    for seed in range(first, first + 150):
        run(seed)


def only_the_connected(asker, proposal, sound=proposals.voters):
    return tuple(user for user in sound(asker, proposal) if user in asker.model.presence.connected)


FAULTS = {
    "absence is consent": (proposals, "voters", only_the_connected),
    "a vote never lapses": (voting, "closes_at", lambda *_: float("inf")),
    "a public match starts without its players": (starting, "all_connected", lambda _: True),
    "nobody is ever idle": (RoomModel, "is_idle", lambda *_: False),
    "a summary has no limit": (pacing, "ends_at", lambda *_: None),
    "the next deal is shown behind a summary": (Match, "hold", lambda _, played, now: played.events),
    "a time-out does not move the table on": (playing, "bot_seats", lambda _: []),
}


@pytest.mark.sweep
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError):
        for seed in range(300):
            run(seed)


SLOW_FAULTS = {
    "absence is consent": (proposals, "voters", only_the_connected),
    "the sweep is not told": (deadlines, "_slow_due_at", lambda *_: None),
    "running out forfeits": (playing, "time_out", lambda state, seat: playing.forfeit(state, seat, "time")),
    "a vote lapses": (voting, "closes_at", lambda _, proposal: proposal.asked_at + 60),
}


@pytest.mark.sweep
@pytest.mark.soak
@pytest.mark.parametrize("fault", SLOW_FAULTS)
def test_a_planted_fault_in_slow_rooms_is_found(monkeypatch, fault):
    monkeypatch.setattr(*SLOW_FAULTS[fault])
    with pytest.raises(AssertionError):
        for seed in range(100):
            run(seed, slow=True)
