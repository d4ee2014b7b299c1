"""A match written down: options, decks and moves, from which it can be played again."""

from typing import Any, Literal, TypeAlias, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
)

from app.core.messages import Msg, Refused
from app.engine.outcome import Reason

FORMAT = 1
MOST_POINTS = 1_000_000  # in a starting total

Path: TypeAlias = tuple[str | int, ...]


class BadField(Refused):
    """`path` leads to the fault from the top of the record, as in `("moves", 3)`."""

    def __init__(self, reason: Msg, path: Path) -> None:
        super().__init__(reason)
        self.path = path


class RecordedOutcome(BaseModel):
    """How the room ended a match, or whom it named as winners in place of the rules."""

    reason: Reason
    winners: list[StrictInt] = Field(fail_fast=True)


class Record(BaseModel):
    """Fields that the referee does not read, such as names and dates, are kept as extras.

    Moves and decks are as they were typed, since each game has its own spelling.

    A list is checked only up to its first fault: an error for every item could take a gigabyte.
    """

    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1
    game: StrictStr
    players: StrictInt
    options: dict[str, Any] = {}
    dealer: StrictInt = 0
    totals: list[StrictInt] | None = Field(None, fail_fast=True)
    deal_limit: StrictInt | None = Field(None, ge=1)
    fixed_dealers: StrictBool = False
    decks: list[StrictStr] = Field([], fail_fast=True)
    moves: list[tuple[StrictInt, StrictStr]] = Field([], fail_fast=True)
    outcome: RecordedOutcome | None = None


def parse_record(data: object) -> Record:
    if not isinstance(data, dict):
        raise Refused(Msg("record.not-an-object"))
    try:
        record = Record.model_validate(_tidy_fields(data))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        field = str(error["loc"][0]) if error["loc"] else ""
        if error["type"] == "missing" and len(error["loc"]) == 1:
            raise Refused(Msg("record.missing", name=field)) from None
        if field not in Record.model_fields:
            raise Refused(Msg("record.not-an-object")) from None
        if error["loc"] == ("outcome", "reason"):
            choices = list(get_args(Reason))
            raise BadField(Msg("record.outcome.reason", choices=choices), error["loc"]) from None
        raise BadField(Msg(f"record.field.{field}"), error["loc"]) from None
    if any(abs(total) > MOST_POINTS for total in record.totals or ()):
        raise BadField(Msg("record.huge-total", most=MOST_POINTS), ("totals",))
    if record.outcome:
        _check_winners(record.outcome, record.players)
    return record


def _tidy_fields(data: dict[str, Any]) -> dict[str, Any]:
    """People vary the case, and spreadsheets write 2 as 2.0."""
    fields = {name.lower(): value for name, value in data.items() if name.lower() in Record.model_fields}
    fields |= {name: data[name] for name in fields if name in data}
    fields = {name: _whole_numbers(value, depth=2) for name, value in fields.items()}
    if isinstance(game := fields.get("game"), str):
        fields["game"] = game.strip().lower()
    if isinstance(outcome := fields.get("outcome"), dict) and isinstance(outcome.get("reason"), str):
        fields["outcome"] = outcome | {"reason": outcome["reason"].strip().lower()}
    return data | fields


def _whole_numbers(value: object, depth: int) -> object:
    match value:
        case float() if value.is_integer():
            return int(value)
        case list() if depth:
            return [_whole_numbers(item, depth - 1) for item in value]
        case dict() if depth:
            return {name: _whole_numbers(item, depth - 1) for name, item in value.items()}
    return value


def _check_winners(outcome: RecordedOutcome, players: int) -> None:
    named = set()
    for index, seat in enumerate(outcome.winners):
        if not 0 <= seat < players or seat in named:
            reason = Msg("record.outcome.winners", last=max(players - 1, 0))
            raise BadField(reason, ("outcome", "winners", index))
        named.add(seat)
    if outcome.reason == "abandoned" and outcome.winners:
        raise BadField(Msg("record.outcome.abandoned"), ("outcome", "winners"))
