"""Times that follow a place's clocks when those are changed."""

import math
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from app.clubs.model.state import DAY, Plan


def same_time_on(day: date, like: float, zone: str) -> float:
    """The instant on `day` at which the zone's clocks show what they did at `like`."""
    time = datetime.fromtimestamp(like, ZoneInfo(zone)).time().replace(fold=0)
    return datetime.combine(day, time, ZoneInfo(zone)).astimezone(UTC).timestamp()


def next_after(first: float, days: int, zone: str, after: float) -> float:
    """The earliest instant past `after` of those that repeat `first` every so many days."""
    day = datetime.fromtimestamp(first, ZoneInfo(zone)).date()
    repeats = max(math.floor((after - first) / (days * DAY)), 1)
    while (at := same_time_on(day + timedelta(days=days * repeats), first, zone)) <= after:
        repeats += 1
    return at


def next_week(plan: Plan, now: float) -> Plan:
    """A weekly event's next evening. Weeks that have passed with the server off are left out."""
    first = plan.first_starts_at or plan.starts_at or now
    starts_at = next_after(first, 7, plan.zone, max(now, plan.starts_at or now))
    return plan.but(starts_at=starts_at, first_starts_at=first)


def next_round_at(plan: Plan, first_began_at: float, now: float) -> float:
    """A league's rounds are at the same time of day, however long the last one took."""
    if not plan.is_league:
        return now + plan.pause
    first = min(plan.starts_at or first_began_at, first_began_at)
    return next_after(first, round(plan.pause / DAY), plan.zone, now)
