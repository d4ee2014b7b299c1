"""Telling one browser from another before anybody has signed in, and one showing of a page from the next."""

import re
import secrets
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fastapi import Request, Response

from app.web.http.context import BROWSER_COOKIE, set_secret_cookie

KEY_FIELD = "once"
POSTING_FORM = re.compile(rb'<form\s[^>]*\bmethod="post"[^>]*>')
COOKIE = re.compile(r"([\w-]{22})\.([\w-]{22})\.([\w-]{22})", re.ASCII)


class Browser(NamedTuple):
    """The cookie's three random parts. None of them is stored."""

    secret: str
    page: str  # changes with each page that has a form
    page_before: str


def browser_of(request: Request) -> Browser | None:
    found = COOKIE.fullmatch(request.cookies.get(BROWSER_COOKIE, ""))
    return Browser(*found.groups()) if found else None


class FormKeys:
    """Gives each form of a page that posts the same new key. What people typed is escaped, so holds none."""

    def __init__(self) -> None:
        self.given = 0
        self._field = f'<input type="hidden" name="{KEY_FIELD}" value="{_random()}">'.encode()

    def added_to(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        open_tag = b""
        for piece in pieces:
            html = open_tag + piece
            start = html.rfind(b"<")
            end = len(html) if start < 0 or html.find(b">", start) >= 0 else start
            keyed, count = POSTING_FORM.subn(rb"\g<0>" + self._field, html[:end])
            self.given, open_tag = self.given + count, html[end:]
            yield keyed
        yield open_tag


def turn_page(request: Request, response: Response) -> None:
    was = browser_of(request) or Browser(_random(), _random(), _random())
    set_secret_cookie(request, response, BROWSER_COOKIE, ".".join(Browser(was.secret, _random(), was.page)))


def _random() -> str:
    return secrets.token_urlsafe(16)
