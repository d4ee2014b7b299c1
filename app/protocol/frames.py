"""The frames that the server sends. A field that is `UNSET` is left out."""

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType
from msgspec.json import Encoder

from app.engine import Level
from app.engine.clock import Bank
from app.engine.outcome import Reason
from app.protocol.state import Automatic, Decision, Forfeit, Pace, Question, Status

# A table, an event or a message. Its shape is the game's kind's to say, and a room only passes it on.
Json: TypeAlias = dict[str, Any]
Ref: TypeAlias = str | int
Text: TypeAlias = bytes | tuple[bytes, ...]  # an encoded frame; in parts, if viewers share a long one

encode = Encoder().encode


class Person(Struct):
    id: str
    name: str | None
    face: str | None = None


class Holder(Struct):
    """With both a user and a bot, the bot stands in."""

    user: str | None
    name: str | None
    bot: Level | None


class ProposalView(Struct):
    id: int
    what: Question
    by: str
    seat: int | None
    voters: tuple[str, ...]
    agreed: tuple[str, ...]


class Result(Struct):
    """Of the match that has just ended. `seats` are as they were in it, whoever has stood up since."""

    reason: Reason
    winners: list[int]
    ranks: tuple[int, ...]
    rated: bool
    seats: list[Holder]


class Evening(Struct):
    matches: int
    wins: dict[str, int]


class Fairness(Struct):
    match: str | None
    next: str
    added: list[str]


class EventView(Struct):
    """The event whose table this room is."""

    id: str
    round: int
    table: int
    duplicate: bool
    done: bool  # it has had its match, or never will
    closed: bool  # by an organiser
    no_shows: tuple[int, ...]  # seats


class RoomView(Struct, kw_only=True):
    """What everyone with the link may know."""

    code: str
    name: str | None
    host: str
    owner: str
    game: str
    options: dict[str, Any]
    public: bool
    in_club: bool
    event: EventView | None
    daily: str | None  # the day whose daily deal this is
    rated: bool
    quick: bool
    seeking: bool
    pinned: str | None
    clock: int | None
    bank: Bank | None
    slow: bool
    pace: Pace
    hints: bool | None
    allows_hints: bool
    totals: tuple[int, ...] | None
    sides: list[list[int]]
    levels: tuple[Level, ...]
    coached: bool  # the coach can review its matches
    shuffled: bool
    next_black: int | None  # the seat that will start as Black, unless that is by lot
    seats: list[Holder]
    members: list[Person]
    removed: list[Person]
    names: dict[str, str | None]
    faces: dict[str, str]  # by user
    bots: list[str | None]  # by seat, which bot plays it if one does
    away: list[str]
    adjourned: bool
    skipping: bool
    ended: Literal["abandoned", "broken"] | None
    result: Result | None
    forfeits: tuple[Forfeit, ...]
    time_outs: list[int]  # by seat, in this match
    timed_out: list[int]  # the seats whose present move a bot is making
    overdue: list[int]  # the seats that have run out of time in a friendly slow room
    proposal: ProposalView | None
    decision: Decision | None
    rematch: list[str]  # in public, who has asked for the next match
    unconfirmed: list[str]  # and whose tap it still needs
    evening: Evening
    fairness: Fairness


class Proposable(Struct, frozen=True, omit_defaults=True):
    """By `what`: true, or the seats about which it may be asked."""

    takeback: bool = False
    adjourn: bool = False
    abandon: bool = False
    draw: bool = False
    join: bool = False
    bot: tuple[int, ...] = ()
    substitute: tuple[int, ...] = ()
    reclaim: tuple[int, ...] = ()
    claim: tuple[int, ...] = ()


class Allowed(Struct, frozen=True, omit_defaults=True):
    """By command: true, or the seats or users that it may name. What is left out would be refused."""

    propose: Proposable
    sit: tuple[int, ...] = ()
    stand: bool = False
    bot: tuple[int, ...] = ()
    place: tuple[str, ...] = ()
    swap: bool = False
    clear: tuple[int, ...] = ()
    remove: tuple[str, ...] = ()
    readmit: tuple[str, ...] = ()
    host: tuple[str, ...] = ()
    configure: bool = False
    relink: bool = False
    start: bool = False
    rematch: bool = False
    agree: bool = False
    decline: bool = False
    back: bool = False
    resume: bool = False
    resign: bool = False
    hint: bool = False
    ready: bool = False
    skip: bool = False
    pin: bool = False
    automate: bool = False


class BankView(Struct):
    millis: int
    periods: int


class SummaryView(Struct):
    row: int
    waiting: tuple[int, ...]
    millis: int | None


class ChatFrame(Struct, tag="chat"):
    id: int
    user: str
    name: str
    text: str
    phrase: str | None
    at: str
    ref: Ref | UnsetType = UNSET


class ChatRemovedFrame(Struct, tag="chat-removed"):
    """All that this person has said is gone."""

    user: str


class Turn(Struct, kw_only=True):
    """What is wanted of whom now. Times are the milliseconds left when the frame was made."""

    legal: list[str]
    prompt: Json | None
    captions: dict[str, Json]
    waiting: list[int]
    moment: Json | None
    answering: bool | UnsetType = UNSET  # those waited for give answers that are secret until all are in
    summary: SummaryView | UnsetType = UNSET
    negotiating: bool | UnsetType = UNSET  # all seats act at will, and share one deadline
    starts_in: int | UnsetType = UNSET
    no_shows_in: int | UnsetType = UNSET
    clock: int | UnsetType = UNSET
    deadlines: dict[str, int] | UnsetType = UNSET  # by seat
    banks: list[BankView] | UnsetType = UNSET
    forfeits_in: dict[str, int] | UnsetType = UNSET  # by seat, for those who are away from a public match
    lapses_in: int | UnsetType = UNSET  # the proposal
    refusable_in: int | UnsetType = UNSET  # the time that a seat's old browser has to refuse a reclaim
    automatic: Automatic | UnsetType = UNSET  # the viewer's own choice, for a player in a slow room


class Missed(Struct):
    """In a slow room, what has happened since the viewer's own last move."""

    table: Json  # as it stood then
    moves: list[list[Json]]  # the events of each


class StateFrame(Turn, tag="state", kw_only=True):
    seq: int
    you: str | None
    seat: int | None
    status: Status
    match: str | None
    totals: list[int]
    room: RoomView
    table: Json | None
    allowed: Allowed
    people: list[Person]
    chat: list[ChatFrame] | UnsetType = UNSET
    missed: Missed | UnsetType = UNSET


class UpdateFrame(Turn, tag="update", kw_only=True):
    seq: int
    change: str
    events: list[Json]
    seat: int | UnsetType | None = UNSET
    status: Status | UnsetType = UNSET
    match: str | UnsetType | None = UNSET
    totals: list[int] | UnsetType = UNSET
    room: RoomView | UnsetType = UNSET
    table: Json | UnsetType | None = UNSET
    allowed: Allowed | UnsetType = UNSET
    ref: Ref | UnsetType = UNSET


class AllowedFrame(Struct, tag="allowed"):
    """Time, or somebody's coming or going, has changed what the viewer may do, but not the room."""

    allowed: Allowed


class PresenceFrame(Struct, tag="presence"):
    people: list[Person]


class ErrorFrame(Struct, tag="error"):
    code: str
    reason: str
    message: str
    ref: Ref | UnsetType = UNSET


class NudgeFrame(Struct, tag="nudge"):
    seat: int
    by: int
    ref: Ref | UnsetType = UNSET


class HintedFrame(Struct, tag="hinted"):
    seat: int


class HintFrame(Struct, tag="hint"):
    move: str | None
    ref: Ref | None
    reason: str | None = None


class SettlementFrame(Struct, tag="settlement"):
    moves: list[str]
    ref: Ref | None


class WhyFrame(Struct, tag="why"):
    text: Json
    ref: Ref | None


class DoneFrame(Struct, tag="done"):
    """The answer to a command that has a `ref`, and that changed nothing in the room."""

    ref: Ref


class PongFrame(Struct, tag="pong", omit_defaults=True):
    id: int
    busy: bool = False  # it has overtaken a command that waits for the database


Frame: TypeAlias = (
    StateFrame
    | UpdateFrame
    | AllowedFrame
    | PresenceFrame
    | ErrorFrame
    | ChatFrame
    | ChatRemovedFrame
    | NudgeFrame
    | HintedFrame
    | HintFrame
    | SettlementFrame
    | WhyFrame
    | DoneFrame
    | PongFrame
)
