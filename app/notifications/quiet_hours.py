"""The hours in which a device is not to be woken, by its own clock."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

MINUTES_A_DAY = 24 * 60


def end_of_quiet(now: datetime, zone: str, start: int | None, end: int | None) -> datetime | None:
    """None outside quiet hours. `start` and `end` are minutes after midnight, which they may span."""
    local = now.astimezone(ZoneInfo(zone))
    minute = local.hour * 60 + local.minute
    if start is None or end is None or (minute - start) % MINUTES_A_DAY >= (end - start) % MINUTES_A_DAY:
        return None
    day = local.date() + timedelta(days=minute >= end)
    # `fold` keeps it in the future during the hour that the clocks repeat.
    return datetime.combine(day, time(*divmod(end, 60), fold=local.fold), local.tzinfo)
