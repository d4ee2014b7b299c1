"""An event's pure model, run with results made up."""

from random import Random

from app.clubs.model import entries, rounds, scoring
from app.clubs.model.roster import Roster
from app.clubs.model.state import Event, Plan, TableRules
from app.protocol.tables import TableResult

TWO = ((0,), (1,))
PAIRS = ((0, 2), (1, 3))
THREE = ((0,), (1,), (2,))
FOUR = ((0,), (1,), (2,), (3,))
EVERYBODY = frozenset(f"u{number}" for number in range(600))
ROSTER = Roster(members=EVERYBODY, here=EVERYBODY)


class Evening:
    def __init__(self, format, people, sides=TWO, *, seed=0, roster=ROSTER, rounds=3, deals=None, **plan):
        rules = TableRules(game="any", players=sum(map(len, sides)), options={}, sides=sides)
        rounds = None if format in ("round-robin", "knockout") else rounds
        plan = Plan(
            name="Evening", format=format, rules=rules, rounds=rounds, deals=deals, **{"pause": 0} | plan
        )
        self.event = Event(id="e", series="e", plan=plan, seed="00")
        self.roster, self.random, self.now = roster, Random(seed), 1000.0
        for number in range(people):
            self.enter(f"u{number}")

    @property
    def tables(self):
        return self.event.rounds[-1].tables

    @property
    def points(self):
        """By user."""
        rows = scoring.standings(self.event)
        return {user: row.points for row in rows for user in self.event.entrants[row.entrant].users}

    def enter(self, user, partner=None):
        self.event = entries.enter(self.event, self.roster, user, partner)

    def start(self):
        self.event = rounds.start(self.event, self.roster, self.now, self.random)
        return self.progress()

    def progress(self):
        self.event = rounds.progress(
            entries.reconciled(self.event, self.roster), self.roster, self.now, self.random
        )
        while rounds.is_round_due(self.event, self.now):
            self.event = rounds.next_round(self.event, self.now, self.random)
        return self

    def finish(self, table, ranks=(), **result):
        self.event = rounds.with_result(
            self.event, table.code, TableResult(match="m", ranks=tuple(ranks), **result)
        )

    def finish_all(self):
        """At random, with some ties."""
        sides = self.event.plan.rules.sides
        for table in self.tables:
            by_side = [self.random.randrange(len(sides) + 1) for _ in sides]
            by_seat = {seat: rank for side, rank in zip(sides, by_side, strict=True) for seat in side}
            self.finish(table, [by_seat[seat] for seat in sorted(by_seat)])
        return self
