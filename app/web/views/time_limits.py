"""The room form's one field for time: no limit, a limit for each move, or a bank for each seat.

Its value is empty, or seconds a move (`45`), or a bank's seconds and increment (`600/5`), which byo-yomi's
seconds and periods may follow (`600/0/30/3`). A slow room is offered days a move, and no bank.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.core.messages import Msg, Refused
from app.engine.clock import Bank
from app.protocol.commands import BankRule
from app.protocol.state import DAY, LONGEST_SLOW_CLOCK, RoomState
from app.web.views.numbers import whole_number

MOVE_LIMITS = ("15", "30", "45", "60", "120", "300")
SLOW_LIMITS = tuple(str(days * DAY) for days in (1, 2, 3, 5, 7, 10, 14))
BANKS = ("180/2", "300/3", "600/0", "600/5", "900/10", "1800/0", "1800/15", "3600/30")
BANK_PARTS = ("seconds", "increment", "byoyomi", "periods")


class TimeLimit(NamedTuple):
    clock: int | None = None
    bank: BankRule | None = None


def field_of(room: RoomState) -> str:
    return _as_field(room.bank) if room.bank else str(room.clock or "")


def _as_field(bank: Bank) -> str:
    return "/".join(str(getattr(bank, part)) for part in (BANK_PARTS if bank.byoyomi else BANK_PARTS[:2]))


def parse(text: str, *, slow: bool) -> TimeLimit:
    if "/" not in text:
        most = LONGEST_SLOW_CLOCK if slow else DAY
        return TimeLimit(clock=whole_number(text, Msg("form.clock"), 1, most) if text else None)
    try:
        numbers = [whole_number(part, Msg("form.bank"), 0, 86_400) for part in text.split("/")]
        return TimeLimit(bank=BankRule(**dict(zip(BANK_PARTS, numbers, strict=False))))
    except (Refused, ValidationError):
        raise Refused(Msg("form.choose", label=Msg("form.bank"))) from None


def choices(also: Iterable[str], *, slow: bool, banks: Sequence[Bank] = ()) -> dict[str, dict[str, Msg]]:
    """The labels of the values to offer, under "clock" and "bank". `also` adds values that are not usual."""
    groups: dict[str, dict[str, Msg]] = {}
    live = (*map(_as_field, banks), *MOVE_LIMITS) if banks else MOVE_LIMITS + BANKS
    for text in filter(None, (*(SLOW_LIMITS if slow else live), *also)):
        groups.setdefault("bank" if "/" in text else "clock", {})[text] = _label(text, slow=slow)
    return groups


def _label(text: str, *, slow: bool) -> Msg:
    try:
        clock, bank = parse(text, slow=slow)
    except Refused:
        return Msg("form.limit.as-typed", text=text)
    if bank is None:
        return Msg("form.limit.move", time=_duration(clock or 0))
    values: dict[str, Any] = {"time": _duration(bank.seconds), "increment": _duration(bank.increment)}
    label = Msg("form.limit.increment" if bank.increment else "form.limit.bank", **values)
    if bank.byoyomi:
        return Msg("form.limit.byoyomi", bank=label, periods=bank.periods, time=_duration(bank.byoyomi))
    return label


def _duration(seconds: int) -> Msg:
    if seconds and not seconds % DAY:
        return Msg("clock.days", count=seconds // DAY)
    if seconds % 60:
        return Msg("form.seconds", time=seconds)
    return Msg("form.minutes", time=seconds // 60)
