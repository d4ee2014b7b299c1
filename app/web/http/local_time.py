"""The reader's time zone, which `static/js/site/local-time.js` leaves in a cookie."""

from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel.core import get_global
from babel.dates import format_date, format_time
from fastapi import Request
from markupsafe import Markup

from app.web.http.context import language_of

ZONE_COOKIE = "tz"


def zone_of(request: Request) -> tzinfo:
    return _named_zone(request.cookies.get(ZONE_COOKIE, ""))


def zone_name(request: Request) -> str:
    """As the browser calls it. Empty if it has named none that is known here, and UTC is used instead."""
    return "" if zone_of(request) is UTC else request.cookies[ZONE_COOKIE]


@lru_cache
def _named_zone(name: str) -> tzinfo:
    # Browsers still say "Europe/Kiev", which some systems know only by its newer name.
    aliases = (alias for alias, usual in get_global("zone_aliases").items() if usual == name)
    for key in (name, *aliases):
        with suppress(LookupError, ValueError, OSError):
            return ZoneInfo(key)
    return UTC


def time_element(request: Request, instant: datetime, *, weekday: bool = False) -> Markup:
    zone, language = zone_of(request), language_of(request)
    local, locale = instant.astimezone(zone), "en_GB" if language == "en" else language
    day = format_date(local, "EEE, d MMM y" if weekday else "medium", locale=locale)
    text = f"{day}, {format_time(local, 'short', locale=locale)}"
    stamp = local.isoformat(timespec="seconds")
    tag = Markup(
        '<time datetime="{}" data-weekday>{}{}</time>' if weekday else '<time datetime="{}">{}{}</time>'
    )
    return tag.format(stamp, text, " UTC" if zone is UTC else "")
