"""The frames that a client may send."""

from typing import Annotated, Any, Literal, TypeAlias

import orjson
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from app.core.errors import Malformed
from app.core.messages import Msg
from app.engine import Level
from app.protocol.state import DAY, LONGEST_SLOW_CLOCK, Automatic, Pace, Question

Ref: TypeAlias = Annotated[str, Field(max_length=200)] | Annotated[int, Field(gt=-(2**63), lt=2**63)] | None
Total: TypeAlias = Annotated[int, Field(ge=-100_000, le=100_000)]
Totals: TypeAlias = Annotated[list[Total], Field(fail_fast=True)]  # or each wrong item would get an error
Seconds: TypeAlias = Annotated[int, Field(ge=1, le=DAY)]


class BankRule(BaseModel):
    """A game clock for each seat."""

    model_config = ConfigDict(strict=True)

    seconds: Seconds
    increment: int = Field(0, ge=0, le=3600, description="Seconds added after each move.")
    byoyomi: int = Field(0, ge=0, le=3600, description="Seconds for a move once the bank is empty.")
    periods: int = Field(0, ge=0, le=100, description="How many times the byo-yomi may run out; at least 1.")


class HouseRules(BaseModel):
    """What the host decides. In a change of rules, whatever is left out stays as it is."""

    model_config = ConfigDict(strict=True)

    name: str | None = Field(None, description="The room's own name.")
    game: str | None = Field(None, max_length=100)
    players: int | None = Field(None, description="The game's usual number, if left out.")
    options: dict[str, Any] = {}
    public: bool = False
    clock: Annotated[int, Field(ge=1, le=LONGEST_SLOW_CLOCK)] | None = Field(
        None,
        description="Seconds per move: up to a day, or 14 days if `slow`. A public room's default is 45, or"
        " three days if `slow`.",
    )
    bank: BankRule | None = Field(None, description="Instead of `clock`.")
    slow: bool = Field(False, description="Play over days, with nobody needing to stay connected.")
    pace: Pace = "normal"
    hints: bool | None = Field(None, description="If left out, allowed only to one person among bots.")
    totals: Totals | None = Field(None, description="By seat, to continue a match begun on paper.")


class Frame(BaseModel):
    model_config = ConfigDict(strict=True)

    ref: Ref = None


class MakeMove(Frame):
    type: Literal["move"]
    move: str = Field(max_length=100)
    seq: int = Field(ge=0)


class Sit(Frame):
    type: Literal["sit"]
    seat: int


class SeatBot(Frame):
    type: Literal["bot"]
    seat: int
    level: Level = "normal"


class Place(Frame):
    type: Literal["place"]
    seat: int
    user: str


class Swap(Frame):
    type: Literal["swap"]
    seats: tuple[int, int]


class Clear(Frame):
    type: Literal["clear"]
    seat: int


class Remove(Frame):
    type: Literal["remove"]
    user: str


class Readmit(Frame):
    type: Literal["readmit"]
    user: str


class HandOver(Frame):
    type: Literal["host"]
    user: str


class Configure(Frame, HouseRules):
    type: Literal["configure"]


class Plain(Frame):
    type: Literal["stand", "start", "relink", "back", "resume", "resign", "skip"]


class Ready(Frame):
    type: Literal["ready"]
    row: int


class Pin(Frame):
    type: Literal["pin"]
    url: str | None


class Automate(Frame):
    type: Literal["automate"]
    moves: Automatic


class Rematch(Frame):
    type: Literal["rematch"]
    rotate: bool = False


class Entropy(Frame):
    type: Literal["entropy"]
    hex: str = Field(pattern=r"^([0-9a-fA-F]{2}){1,128}$")


class Propose(Frame):
    type: Literal["propose"]
    what: Question
    seat: int | None = None


class Vote(Frame):
    type: Literal["vote"]
    id: int
    agree: bool


class Chat(Frame):
    type: Literal["chat"]
    text: str = ""
    phrase: str | None = Field(None, max_length=40)


class Nudge(Frame):
    type: Literal["nudge"]
    seat: int


class Why(Frame):
    type: Literal["why"]
    card: str = Field(max_length=8)


class Hint(Frame):
    type: Literal["hint"]


class Settle(Frame):
    type: Literal["settle"]


class Summaries(Frame):
    type: Literal["summaries"]
    wait: bool = True


class Looking(Frame):
    type: Literal["looking"]
    now: bool


class Coming(Frame):
    type: Literal["coming"]


class Ping(Frame):
    type: Literal["ping", "pong"]
    id: int | None = None


# These change the room, and so go through its journal.
Command: TypeAlias = (
    MakeMove
    | Sit
    | SeatBot
    | Place
    | Swap
    | Clear
    | Remove
    | Readmit
    | HandOver
    | Configure
    | Plain
    | Ready
    | Pin
    | Automate
    | Rematch
    | Entropy
    | Propose
    | Vote
)
Request: TypeAlias = Command | Chat | Nudge | Why | Hint | Settle | Summaries | Looking | Coming
AnyFrame: TypeAlias = Request | Ping

_FRAME: TypeAdapter[AnyFrame] = TypeAdapter(Annotated[AnyFrame, Field(discriminator="type")])


def parse_frame(text: str) -> AnyFrame:
    try:
        return _FRAME.validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    if len(error["loc"]) > 1:
        reason = "input.missing" if error["type"] == "missing" else "input.wrong"
        raise Malformed(Msg(reason, name=_field_name(error["loc"][1:]), cause=error["msg"]))
    raise Malformed(Msg("frame.unknown-type" if error["type"].startswith("union_tag") else "frame.not-json"))


def _field_name(path: tuple[int | str, ...]) -> str:
    return ".".join(map(str, path)) if path[0] == "bank" else str(path[0])


def ref_in(text: str) -> Ref:
    """The `ref` of a frame that could not be parsed, where it has one."""
    try:
        return Frame(ref=orjson.loads(text)["ref"]).ref
    except (ValueError, TypeError, KeyError):
        return None
