"""Pages from templates. Every template gets `t` for its texts, `static` for its assets, and the request."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app import DATA
from app.texts import LANGUAGES, Reader
from app.web.assets import static_prefix
from app.web.context import base_url, language_of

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
    here = request.url.remove_query_params("lang")
    back = f"{here.path}?{here.query}" if here.query else here.path
    return f"/language/{language}?{urlencode({'back': back})}"


templates.globals["language_link"] = language_link


def render(
    request: Request, template: str, values: Mapping[str, Any], *, game: str | None = None, status: int = 200
) -> HTMLResponse:
    language = language_of(request)
    common = {
        "request": request,
        "language": language,
        "languages": LANGUAGES,
        "t": Reader(language, game),
        "static": static_prefix(),
        "base_url": base_url(request),
    }
    return HTMLResponse(templates.get_template(template).render(common | dict(values)), status)
