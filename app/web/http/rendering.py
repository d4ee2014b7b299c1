"""Pages from templates. Every template gets `t` for its texts, `static` for its assets, and the request."""

import re
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from babel.dates import format_timedelta
from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from app import DATA
from app.core.slices import in_slices
from app.store.matches.access import is_withheld
from app.texts import LANGUAGES, Reader
from app.texts.house_rules import match_title, title, value_in_words
from app.texts.reader import SUIT_SIGNS
from app.web.http.assets import static_prefix
from app.web.http.browsers import FormKeys, turn_page
from app.web.http.context import base_url, invitation_address, language_of, policy_of

PIECES_AT_ONCE = 50
CARD = re.compile(r"((?:10|[2-9AKQJТКДВ])[♠♥♦♣])")

templates = Environment(
    loader=FileSystemLoader(DATA / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def local_path(address: str) -> str:
    """Where a link asks to be sent afterwards, if that is on this site; otherwise the home page."""
    return address if re.fullmatch(r"/(?!/)[^\\\x00-\x1f]*", address) else "/"


def language_link(request: Request, language: str) -> str:
    """The link that chooses a language and comes back to this page."""
    here = request.url
    query = "&".join(field for field in here.query.split("&") if field.partition("=")[0] not in ("lang", ""))
    back = f"{here.path}?{query}" if query else here.path
    return f"/language/{language}?{urlencode({'back': back})}"


def link(path: str, **query: object) -> str:
    """An address with those of these parameters that have a value."""
    given = urlencode({name: value for name, value in query.items() if value}, errors="replace")
    return f"{path}?{given}" if given else path


def suited(text: str, t: Reader) -> Markup:
    """A text with its suit signs drawn, since phones turn them into emoji."""
    html = escape(text)
    for suit, sign in SUIT_SIGNS.items():
        drawn = Markup('<span class="suit" data-suit="{}" role="img" aria-label="{}"></span>')
        html = html.replace(sign, drawn.format(suit, t(f"suit.{suit}")))
    return html


def with_suit_signs(text: str, t: Reader) -> Markup:
    """As the scripts' `withSuitSigns` draws it: a rank and its suit share a slip of paper."""
    parts = CARD.split(text)
    slips = (Markup('<span class="slip">{}</span>' if at % 2 else "{}") for at in range(len(parts)))
    drawn = (slip.format(suited(part, t)) for slip, part in zip(slips, parts, strict=True))
    return Markup("<span>{}</span>").format(Markup().join(drawn))


def ago(moment: datetime, language: str) -> str:
    passed = max(datetime.now(UTC) - moment, timedelta(minutes=1))
    return format_timedelta(-passed, granularity="minute", add_direction=True, locale=language)


def time_left(deadline: float, language: str) -> str:
    """Rounded down, so that nobody counts on time that they do not have. Empty once there is none."""
    seconds = deadline - time.time() + 60  # three days are still three a moment after they were given
    units = ("days", 86_400), ("hours", 3600)
    unit, size = next(((unit, size) for unit, size in units if seconds >= 2 * size), ("minutes", 60))
    return Reader(language)(f"clock.{unit}", count=int(seconds // size)) if seconds > 60 else ""


templates.globals.update(
    language_link=language_link,
    link=link,
    game_title=title,
    match_title=match_title,
    value_in_words=value_in_words,
    is_withheld=is_withheld,
)
templates.tests["tile"] = lambda face: re.fullmatch(r"\d[mpsz]", face or "")
templates.filters.update(suited=suited, with_suit_signs=with_suit_signs, ago=ago, time_left=time_left)


def render(
    request: Request, template: str, values: Mapping[str, Any], *, game: str | None = None, status: int = 200
) -> HTMLResponse:
    html = templates.get_template(template).render(_common(request, game) | dict(values))
    keys = FormKeys()
    return _response(request, b"".join(_pieces(request, [html], keys)), keys, status)


async def _wait_for_a_place(request: Request) -> AsyncIterator[None]:
    async with request.app.state.long_pages:
        yield


# For a page that grows with a match: pages that are drawn side by side are all in memory at once.
LongPage = Depends(_wait_for_a_place, scope="function")


async def render_long(
    request: Request, template: str, values: Mapping[str, Any], *, game: str | None = None, status: int = 200
) -> HTMLResponse:
    """For a page of hundreds of rows. A macro is drawn whole, so its long loops must be outside any."""
    stream = templates.get_template(template).stream(_common(request, game) | dict(values))
    stream.enable_buffering(PIECES_AT_ONCE)
    keys = FormKeys()
    pieces = [piece async for piece in in_slices(_pieces(request, stream, keys))]
    return _response(request, b"".join(pieces), keys, status)


def _common(request: Request, game: str | None) -> dict[str, Any]:
    language = language_of(request)
    return {
        "request": request,
        "language": language,
        "languages": LANGUAGES,
        "t": Reader(language, game),
        "static": static_prefix(),
        "base_url": base_url(request),
        "invitation_address": invitation_address(request),
        "policy": policy_of(request).last_read,
    }


def _pieces(request: Request, html: Iterable[str], keys: FormKeys) -> Iterator[bytes]:
    # What somebody typed is shown back to them, and a lone surrogate in it could not be sent.
    encoded = (piece.encode(errors="replace") for piece in html)
    # A part gets no keys: it is drawn again and again within one page, perhaps between two taps.
    return encoded if request.url.path.startswith("/parts/") else keys.added_to(encoded)


def _response(request: Request, html: bytes, keys: FormKeys, status: int) -> HTMLResponse:
    response = HTMLResponse(html, status)
    if keys.given:
        turn_page(request, response)
    return response
