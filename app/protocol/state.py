"""All that a room is, apart from the moves of its match. These fields are stored: only ever add to them."""

from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from app.core import faces
from app.engine import Level
from app.engine.clock import Bank
from app.engine.outcome import Outcome
from app.protocol.tables import DailyTable, EventTable

Pace: TypeAlias = Literal["normal", "fast", "instant"]
Status: TypeAlias = Literal["waiting", "playing", "over"]
Question: TypeAlias = Literal[
    "takeback", "bot", "substitute", "reclaim", "adjourn", "abandon", "draw", "join", "claim"
]
VoteResult: TypeAlias = Literal["carried", "declined", "withdrawn", "lapsed", "dropped"]
ForfeitReason: TypeAlias = Literal["resigned", "time", "forfeit"]
# What a slow room does for a player: nothing; their only move; or that, and any pass that is left too long.
Automatic: TypeAlias = Literal["off", "forced", "passes"]

PUBLIC_CLOCK = 45  # seconds a move at a public table that has chosen no other limit
DAY = 86_400
PUBLIC_SLOW_CLOCK = 3 * DAY
LONGEST_SLOW_CLOCK = 14 * DAY  # with no limit, a move that is awaited for so long is overdue too


class Stored(Struct, frozen=True, kw_only=True):
    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Seat(Stored, frozen=True):
    """With both a user and a bot, the bot plays until the user is back."""

    user: str | None = None
    bot: Level | None = None
    stepped_away: bool = False  # the user asked for the bot, so connecting does not dismiss it

    @property
    def is_free(self) -> bool:
        return not self.user and not self.bot


class Proposal(Stored, frozen=True):
    """A question put to the table."""

    id: int
    what: Question
    by: str
    seat: int | None = None
    voters: tuple[str, ...] = ()
    agreed: tuple[str, ...] = ()
    asked_at: float = 0
    refusable_until: float | None = None  # of a reclaim, once the seat's old browser has been told


class Decision(Stored, frozen=True):
    """What became of a proposal. `dropped` means that play or a return made it pointless."""

    id: int
    what: Question
    by: str
    seat: int | None
    result: VoteResult
    declined_by: str | None = None


class Forfeit(Stored, frozen=True):
    seat: int
    reason: ForfeitReason


class Summary(Stored, frozen=True):
    """A row of the sheet that people are reading. Play waits, and the next deal is not yet shown."""

    row: int  # counted from 1
    seats: tuple[int, ...]  # those who have not dismissed it
    shown_at: float


class Prelude(Stored, frozen=True):
    """The moves of an earlier match that a new one begins after, and what else they were made under."""

    moves: tuple[tuple[int, str], ...]
    deal_limit: int | None = None
    fixed_dealers: bool = False


class Stacked(Stored, frozen=True):
    """A deal, or a position, to be played again."""

    dealer: int
    decks: tuple[str, ...]
    prelude: Prelude | None = None


class Setup(Stored, frozen=True):
    """What a match was started from. The seed is secret until the match has ended."""

    id: str
    started_at: float
    dealer: int
    seed: str
    entropy: tuple[str, ...]
    totals: tuple[int, ...] | None = None
    decks: tuple[str, ...] = ()
    rated: bool = False
    first_bot: int | None = None  # None if it began before bots had names
    prelude: Prelude | None = None


class SavedRules(Stored, frozen=True):
    players: int
    options: dict[str, Any]


class RoomState(Stored, frozen=True, kw_only=True):
    code: str
    name: str | None = None
    club: int | None = None  # whose matches these are
    event: EventTable | None = None
    daily: DailyTable | None = None
    closed: bool = False  # by an operator, for good
    # People.
    host: str  # the owner, or a member who acts for them while they are away
    owner: str = ""
    seats: tuple[Seat, ...]
    members: tuple[str, ...]  # the longest-standing first
    removed: tuple[str, ...] = ()
    aliases: dict[str, str] = {}  # a person's earlier ids, each with the present one
    away: dict[str, float] = {}  # the players and hosts who are away, and when each left
    automatic: dict[str, Automatic] = {}  # by user. Each is told only their own
    # House rules.
    game: str
    options: dict[str, Any]
    saved_rules: dict[str, SavedRules] = {}  # of the other games that the room has been set to
    public: bool = False
    public_since: float = 0  # if it was private before
    quick: bool = False  # starts by itself, with bots where nobody came
    seeking: bool = False  # a quick table that stays listed while it plays with bots
    newcomers_at: tuple[float, ...] = ()  # when a quick table's countdown was put back for somebody
    pinned: str | None = None  # a link that everybody is shown
    clock: int | None = None
    bank: Bank | None = None
    slow: bool = False  # played over days
    pace: Pace = "normal"
    hints: bool | None = None  # unless the host says, only for one person among bots
    # The match that is being played, or has just ended.
    status: Status = "waiting"
    match: Setup | None = None
    ended: Literal["abandoned", "broken"] | None = None  # how the last match was cut short
    outcome: Outcome | None = None
    forfeits: tuple[Forfeit, ...] = ()  # in the order in which they came
    time_outs: tuple[int, ...] = ()  # the seat of each
    timed_out: tuple[int, ...] = ()  # the seats whose present move is a bot's to make
    low_on_time: tuple[int, ...] = ()  # in a slow room, the seats that have been warned in this turn
    overdue: tuple[int, ...] = ()  # and those whose time has run out among friends
    adjourned: bool = False
    summary: Summary | None = None
    skipping: bool = False  # every person is out, and the bots play on without a pause
    downtime: float = 0  # the site's total, as far as this match's clocks have been given it back
    proposal: Proposal | None = None
    decision: Decision | None = None  # on the last proposal
    # The next match.
    seed: str
    entropy: dict[str, str] = {}
    totals: tuple[int, ...] | None = None
    stacked: Stacked | None = None
    unconfirmed: tuple[str, ...] = ()  # have a seat, but have not said that they will play in it
    rematch: dict[str, bool] = {}  # in public, who has asked for the next match, and whether to rotate
    # This evening.
    last_start: float = 0
    matches: int = 0
    wins: dict[str, int] = {}

    @property
    def people(self) -> list[str]:
        """Those who have a seat."""
        return [seat.user for seat in self.seats if seat.user]

    @property
    def match_id(self) -> str | None:
        return self.match.id if self.match else None

    @property
    def first_bot(self) -> int | None:
        """A match keeps the bots that it began with, even if the link is replaced."""
        return self.match.first_bot if self.match else faces.first_bot(self.code)

    @property
    def chat_since(self) -> float:
        """A public room does not show what was said while it was private."""
        return self.public_since if self.public else 0

    @property
    def is_full(self) -> bool:
        return not any(seat.is_free for seat in self.seats)

    @property
    def is_running(self) -> bool:
        return self.status == "playing" and not self.adjourned

    @property
    def pace_now(self) -> Pace:
        return "instant" if self.skipping else self.pace

    @property
    def is_seeking(self) -> bool:
        """Whether a person may ask to play in the place of a bot."""
        return (
            self.seeking
            and self.status != "waiting"
            and self.is_full
            and 0 < len(self.people) < len(self.seats)
        )

    @property
    def is_strict(self) -> bool:
        """Whether the rules for strangers hold, rather than those for friends."""
        return self.public or self.event is not None

    @property
    def event_is_done(self) -> bool:
        """Whether this is an event's table that has had its one match, or never will."""
        table = self.event
        return bool(
            table
            and self.status != "playing"
            and (self.last_start or table.no_shows or table.direction.closed)
        )

    @property
    def daily_is_done(self) -> bool:
        """Whether this is a try at the daily deal that has had its one match, or never will."""
        return bool(self.daily and self.status != "playing" and (self.last_start or self.daily.closed))

    @property
    def runs_unattended(self) -> bool:
        """Whether the match goes on with nobody connected."""
        return self.is_strict or self.slow or self.bank is not None

    @property
    def strict_clock(self) -> int:
        """For a table of strangers that has chosen no limit."""
        return PUBLIC_SLOW_CLOCK if self.slow else PUBLIC_CLOCK

    @property
    def allows_hints(self) -> bool:
        if self.match and self.status == "playing" and self.match.rated:
            return False
        if self.public and len(self.people) == len(self.seats):
            return False
        # A free seat is meant for a person.
        return len(self.people) == 1 and self.is_full if self.hints is None else self.hints

    def person(self, user: str) -> str:
        """The id by which the room now knows whoever has, or had, this one."""
        return self.aliases.get(user, user)

    def has_forfeited(self, seat: int) -> bool:
        return any(forfeit.seat == seat for forfeit in self.forfeits)

    def seat_of(self, user: str | None) -> int | None:
        for number, seat in enumerate(self.seats if user else ()):
            if seat.user == user:
                return number
        return None

    def closing_vote(self, result: VoteResult, declined_by: str | None = None) -> Self:
        if not (asked := self.proposal):
            return self
        decision = Decision(asked.id, asked.what, asked.by, asked.seat, result, declined_by)
        # A table that turns a person down, or does not answer, is not asked again.
        is_spurned = asked.what == "join" and result in ("declined", "lapsed")
        return self.but(proposal=None, decision=decision, seeking=self.seeking and not is_spurned)

    def unrated(self) -> Self:
        """For a match in play whose seat changes hands: nobody's rating rides on another's moves."""
        return (
            self.but(match=self.match.but(rated=False)) if self.match and self.status == "playing" else self
        )

    def with_seat(self, number: int, seat: Seat) -> Self:
        joins = [seat.user] if seat.user and seat.user not in self.members else []
        return self.but(
            seats=(*self.seats[:number], seat, *self.seats[number + 1 :]), members=(*self.members, *joins)
        )
