"""Reads the texts and compiles the templates ahead of need: one page can need a third of a second of it."""

from collections.abc import Iterator

from app.core.slices import in_slices
from app.games import all_games
from app.texts.catalogue import LANGUAGES, catalogue
from app.web.http.rendering import templates


def page_parts() -> Iterator[object]:
    """Each is made as it is asked for, and stays in its cache."""
    yield from (catalogue(language, game) for game in (None, *all_games()) for language in LANGUAGES)
    yield from map(templates.get_template, templates.list_templates(extensions=["html"]))


async def warm_pages() -> None:
    async for _ in in_slices(page_parts()):
        pass
