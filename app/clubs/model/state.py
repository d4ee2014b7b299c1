"""All that an event is. It is stored whole, as JSON: only ever add to these fields."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, TypeAlias

from msgspec import field

from app.engine.clock import Bank
from app.protocol.state import Pace, Stored
from app.protocol.tables import Direction, TableResult

Format: TypeAlias = Literal["social", "swiss", "round-robin", "knockout", "duplicate"]
EventStatus: TypeAlias = Literal["open", "playing", "over"]
# An `absent` entrant is put back by coming to the event's page; one who is `out` must ask.
Attendance: TypeAlias = Literal["in", "absent", "out"]

DAY = 24 * 3600


class TableRules(Stored, frozen=True):
    game: str
    players: int
    options: dict[str, Any]
    sides: tuple[tuple[int, ...], ...]
    clock: int | None = None
    bank: Bank | None = None
    pace: Pace = "normal"
    slow: bool = False


class Plan(Stored, frozen=True):
    """What the organiser chose."""

    name: str
    format: Format
    rules: TableRules
    rounds: int | None  # None where the number of entrants decides it
    deals: int | None  # in a round
    pause: float  # seconds between rounds
    starts_at: float | None = None
    zone: str = "UTC"  # whose clocks a weekly event or a league follows
    weekly: bool = False
    first_starts_at: float | None = None  # of a weekly series: its time of day is the one that is kept

    @property
    def entrant_size(self) -> int:
        """Partners enter together, except on a social evening."""
        return 1 if self.format == "social" else len(self.rules.sides[0])

    @property
    def is_league(self) -> bool:
        return self.pause >= DAY


class Entrant(Stored, frozen=True):
    """A person, or fixed partners. A bot makes up for a missing partner."""

    users: tuple[str, ...]
    attendance: Attendance = "in"


class Ruling(Stored, frozen=True):
    """A result that an organiser has set."""

    ranks: tuple[int | None, ...]  # as in a `TableResult`
    note: str


class Table(Stored, frozen=True):
    code: str  # of its room
    seats: tuple[str | None, ...]  # None for a bot
    entrants: tuple[int | None, ...]  # by seat, whom it scores for
    direction: Direction = Direction()
    result: TableResult | None = None  # set once its room has finished
    ruling: Ruling | None = None

    @property
    def ranks(self) -> tuple[int | None, ...]:
        decided = self.ruling or self.result
        return (decided and decided.ranks) or (None,) * len(self.seats)

    @property
    def is_decided(self) -> bool:
        return bool(self.result or self.ruling)

    @property
    def playing(self) -> list[int]:
        """Its entrants, each once."""
        return [id for id in dict.fromkeys(self.entrants) if id is not None]


class Round(Stored, frozen=True):
    began_at: float
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    resting: tuple[int, ...] = ()  # a round robin's odd one out, who scores nothing
    ended_at: float | None = None


class Event(Stored, frozen=True):
    id: str
    series: str  # the id of a weekly event's first evening, and otherwise its own
    plan: Plan
    seed: str  # secret: duplicate deals follow from it
    status: EventStatus = "open"
    entrants: dict[int, Entrant] = field(default_factory=dict)  # in the order of entry, and then of seeding
    draw: tuple[int | None, ...] = ()  # a round robin's circle, or a knockout's bracket
    rounds: tuple[Round, ...] = ()
    next_round_at: float | None = None
    cancelled: bool = False

    @property
    def current(self) -> Round | None:
        """The round that is being played."""
        return self.rounds[-1] if self.rounds and self.rounds[-1].ended_at is None else None

    @property
    def active(self) -> list[int]:
        return [id for id, entrant in self.entrants.items() if entrant.attendance == "in"]

    @property
    def users(self) -> list[str]:
        """Everybody whom the event names, each once."""
        entered = (user for entrant in self.entrants.values() for user in entrant.users)
        seated = (user for table in self.tables() for user in table.seats if user)
        return list(dict.fromkeys((*entered, *seated)))

    def tables(self) -> Iterator[Table]:
        return (table for round in self.rounds for table in round.tables)

    def entrant_of(self, ids: Collection[str]) -> int | None:
        """A person may have entered under two ids, of which one at most is still in."""
        own = [id for id, entrant in self.entrants.items() if any(user in ids for user in entrant.users)]
        return min(own, key=lambda id: self.entrants[id].attendance == "out", default=None)

    def table_of(self, ids: Collection[str]) -> Table | None:
        """A person's latest table in the round that is being played."""
        tables = reversed(self.current.tables) if self.current else ()
        return next((table for table in tables if any(user in ids for user in table.seats if user)), None)

    def has_played(self, entrant: int) -> bool:
        """Or has been drawn to."""
        sat_out = any(entrant in round.byes for round in self.rounds)
        return entrant in self.draw or sat_out or any(entrant in table.entrants for table in self.tables())

    def with_entrant(self, id: int, **changes: Any) -> "Event":
        return self.but(entrants=self.entrants | {id: self.entrants[id].but(**changes)})

    def with_table(self, changed: Table) -> "Event":
        def replaced(round: Round) -> Round:
            tables = tuple(changed if table.code == changed.code else table for table in round.tables)
            return round.but(tables=tables)

        return self.but(rounds=tuple(map(replaced, self.rounds)))

    def with_last_round(self, **changes: Any) -> "Event":
        return self.but(rounds=(*self.rounds[:-1], self.rounds[-1].but(**changes)))
