"""What a step stores beside its entry, in the same transaction: the tables that outlive the journal."""

import zlib
from typing import Any, Literal, Self, TypeAlias

import orjson
from msgspec import Struct

from app.engine import Level
from app.engine.outcome import Outcome
from app.protocol.notices import Notice
from app.protocol.tables import TableResult


class RoomListed(Struct, frozen=True):
    """The room as lists of rooms show it."""

    code: str
    name: str | None
    host_id: str
    owner_id: str
    game: str
    preset: str | None
    players: int
    free_seats: int
    status: str
    public: bool
    quick: bool
    club_id: int | None = None
    event_id: str | None = None
    daily: str | None = None
    slow: bool = False


class MemberChanged(Struct, frozen=True):
    """Written for every member when the room turns public or private, too."""

    user: str
    seat: int | None
    removed: bool
    room_is_public: bool


class SamePerson(Struct, frozen=True):
    """In this room's matches so far, `old` and `new` are one person, known as `new`."""

    old: str
    new: str


class RulesChosen(Struct, frozen=True):
    """The form offers a person their last rules for a game."""

    user: str
    game: str
    players: int
    options: dict[str, Any]


class MatchBegun(Struct, frozen=True):
    match: str
    seq: int  # of the entry from which the room is loaded from now on
    game: str
    players: int
    options: dict[str, Any]
    public: bool
    rated: bool
    started_at: float
    commitment: str
    opening: dict[str, Any]  # the empty table
    club_id: int | None = None
    event_id: str | None = None
    sealed: bool = False
    first_bot: int | None = None
    withheld_until: float | None = None


class HolderAdded(Struct, frozen=True):
    """A person or a bot takes its `turn` at a seat. Turn 0 began the match."""

    match: str
    game: str
    started_at: float
    seat: int
    turn: int
    user: str | None
    bot: Level | None


class RowScored(Struct, frozen=True):
    match: str
    number: int
    row: dict[str, Any]  # with `holders`: by seat, the turns that played in this deal


class DealFinished(Struct, frozen=True):
    match: str
    deal: int
    events: bytes  # with all hands open, as compressed JSON

    @classmethod
    def of(cls, match: str, events: list[dict[str, Any]]) -> Self:
        """The quickest compression, since a table waits for it. An ended match is packed properly."""
        return cls(match, events[0]["deal"], zlib.compress(orjson.dumps(events), level=1))


class MatchEnded(Struct, frozen=True):
    match: str
    status: Literal["over", "abandoned", "broken"]
    outcome: Outcome | None  # None if the match is broken
    record: dict[str, Any]
    verdict: dict[str, Any] | None = None
    still_rated: bool = True  # False if it is not, whatever it was at its start
    proxy_moves: list[int] | None = None


class TableDone(Struct, frozen=True):
    """An event's table has finished."""

    event: str
    code: str
    result: TableResult


class TryDone(Struct, frozen=True):
    """A try at the daily deal has ended."""

    match: str | None
    scores: tuple[int, ...] | None  # the person's, by deal; None unless they played every deal out


class Notify(Struct, frozen=True):
    users: tuple[str, ...]
    notice: Notice


Write: TypeAlias = (
    RoomListed
    | MemberChanged
    | SamePerson
    | RulesChosen
    | MatchBegun
    | HolderAdded
    | RowScored
    | DealFinished
    | MatchEnded
    | TableDone
    | TryDone
    | Notify
)
