"""All that a room is, apart from the moves of its match. These fields are stored: only ever add to them."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict

from app.engine import Level

Pace: TypeAlias = Literal["normal", "fast", "instant"]
Status: TypeAlias = Literal["waiting", "playing", "over"]
Question: TypeAlias = Literal["takeback", "bot", "substitute", "reclaim", "adjourn", "abandon"]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Seat(Stored):
    """With both a user and a bot, the bot plays until the user is back."""

    user: str | None = None
    bot: Level | None = None

    @property
    def is_free(self) -> bool:
        return not self.user and not self.bot


class Proposal(Stored):
    """A question put to the table."""

    id: int
    what: Question
    by: str
    seat: int | None = None
    voters: tuple[str, ...] = ()
    agreed: tuple[str, ...] = ()


class Stacked(Stored):
    """A deal to be played again."""

    dealer: int
    decks: tuple[str, ...]


class Setup(Stored):
    """What a match was started from. The seed is secret until the match has ended."""

    id: str
    started_at: float
    dealer: int
    seed: str
    entropy: tuple[str, ...]
    totals: tuple[int, ...] | None = None
    decks: tuple[str, ...] = ()


class RoomState(Stored):
    code: str
    host: str
    game: str
    options: dict[str, Any]
    seats: tuple[Seat, ...]
    members: tuple[str, ...]
    public: bool = False
    quick: bool = False  # starts by itself, with bots where nobody came
    clock: int | None = None
    pace: Pace = "normal"
    hints: bool | None = None  # unless the host says, only for one person among bots
    status: Status = "waiting"
    match: Setup | None = None
    ended: Literal["abandoned", "broken"] | None = None  # how the last match was cut short
    adjourned: bool = False
    proposal: Proposal | None = None
    # For the next match.
    seed: str
    entropy: dict[str, str] = {}
    totals: tuple[int, ...] | None = None
    stacked: Stacked | None = None
    # This evening's.
    last_start: float = 0
    matches: int = 0
    wins: dict[str, int] = {}

    @property
    def people(self) -> list[str]:
        """Those who have a seat."""
        return [seat.user for seat in self.seats if seat.user]

    @property
    def allows_hints(self) -> bool:
        if self.public and len(self.people) == len(self.seats):
            return False  # such a match is rated
        return len(self.people) == 1 if self.hints is None else self.hints

    def seat_of(self, user: str | None) -> int | None:
        for number, seat in enumerate(self.seats if user else ()):
            if seat.user == user:
                return number
        return None

    def with_seat(self, number: int, seat: Seat) -> Self:
        joins = [seat.user] if seat.user and seat.user not in self.members else []
        return self.but(
            seats=(*self.seats[:number], seat, *self.seats[number + 1 :]), members=(*self.members, *joins)
        )
