"""A match written down: options, decks and moves, from which it can be played again."""

import re
from typing import Any, Literal, TypeAlias, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
    field_validator,
)

from app.core.messages import Msg, Refused
from app.engine.cards.pack import Card
from app.engine.outcome import Reason

FORMAT = 1
MOST_POINTS = 1_000_000  # in a starting total

Path: TypeAlias = tuple[str | int, ...]

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_CARD_SUIT_OR_RANK = re.compile(r"(10|[2-9TJQKA])[CDHS]|X[RB]|[A-Z]\d\d|[A-Z]", re.ASCII)


def tidy_word(word: str) -> str:
    """A card, suit or rank as the notation has it: `10h` and `q♠` become `TH` and `QS`."""
    upper = word.translate(_SUIT_SIGNS).upper()
    if not _CARD_SUIT_OR_RANK.fullmatch(upper):
        return word.lower()
    return "T" + upper[2:] if upper.startswith("10") else upper


def tidy_move(move: str) -> str:
    verb, *args = move.split() or [""]
    return " ".join([verb.lower(), *map(tidy_word, args)])


class BadField(Refused):
    """`path` leads to the fault from the top of the record, as in `("moves", 3)`."""

    def __init__(self, reason: Msg, path: Path) -> None:
        super().__init__(reason)
        self.path = path


class RecordedOutcome(BaseModel):
    """How the room ended a match, or whom it named as winners in place of the rules."""

    reason: Reason
    winners: list[StrictInt]


class Record(BaseModel):
    """Fields that the referee does not read, such as names and dates, are kept as extras."""

    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1
    game: StrictStr
    players: StrictInt
    options: dict[str, Any] = {}
    dealer: StrictInt = 0
    totals: list[StrictInt] | None = None
    deal_limit: StrictInt | None = Field(None, ge=1)
    fixed_dealers: StrictBool = False
    decks: list[StrictStr] = []
    moves: list[tuple[StrictInt, StrictStr]] = []
    outcome: RecordedOutcome | None = None

    @field_validator("moves")
    @classmethod
    def _tidy(cls, moves: list[tuple[int, str]]) -> list[tuple[int, str]]:
        return [(seat, tidy_move(move)) for seat, move in moves]

    def stacks(self) -> list[list[Card]]:
        return [[tidy_word(word) for word in deck.replace(",", " ").split()] for deck in self.decks]


def parse_record(data: object) -> Record:
    if not isinstance(data, dict):
        raise Refused(Msg("record.not-an-object"))
    try:
        record = Record.model_validate(data)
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


def _check_winners(outcome: RecordedOutcome, players: int) -> None:
    named = set()
    for index, seat in enumerate(outcome.winners):
        if not 0 <= seat < players or seat in named:
            reason = Msg("record.outcome.winners", last=max(players - 1, 0))
            raise BadField(reason, ("outcome", "winners", index))
        named.add(seat)
    if outcome.reason == "abandoned" and outcome.winners:
        raise BadField(Msg("record.outcome.abandoned"), ("outcome", "winners"))
