"""A day of the daily deal is a day in UTC, so that it is the same one for everybody."""

from datetime import UTC, date, datetime, time, timedelta

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # for finishing a try that was begun before midnight


def today() -> date:
    return datetime.now(UTC).date()


def ends_at(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def closes_at(day: date) -> datetime:
    """From then on its results are final, and its cards are no secret."""
    return ends_at(day) + GRACE
