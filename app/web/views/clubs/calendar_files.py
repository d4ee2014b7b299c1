"""An event as a calendar takes it."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from app.clubs.model.state import Event
from app.texts.house_rules import title

LASTS = timedelta(hours=2)
ZONE_YEARS = 10  # for so long the file spells out its zone's changes of the clocks


def calendar_file(event: Event, club: str, url: str, language: str) -> bytes:
    """Every week of a series has one UID, so taking the file again adds no second entry."""
    import icalendar  # few sites ever need it

    plan = event.plan
    start = datetime.fromtimestamp(plan.first_starts_at or plan.starts_at or 0, ZoneInfo(plan.zone))
    entry = icalendar.Event()
    entry.add("uid", f"{event.series}@kozyr")
    entry.add("dtstamp", datetime.now(UTC))
    entry.add("dtstart", start)
    entry.add("duration", LASTS)
    entry.add("summary", f"{plan.name} · {club}")
    entry.add("description", f"{title(language, plan.rules.game, plan.rules.options.get('preset'))}\n{url}")
    entry.add("url", url)
    if plan.weekly:
        entry.add("rrule", {"freq": "weekly"})
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Kozyr//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    year = timedelta(days=366)
    calendar.add_missing_timezones(start.date() - year, start.date() + ZONE_YEARS * year)
    file: bytes = calendar.to_ical()
    return file
