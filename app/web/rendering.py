"""Pages from templates. Every template gets `t` for its texts, `static` for its assets, and the request."""

from collections.abc import Mapping
from typing import Any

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
