"""Prepares routes, texts, templates and libraries ahead, or their first use would hold up every table."""

import asyncio
from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from babel import Locale
from fastapi import FastAPI

from app.core.slices import in_slices
from app.games import all_games
from app.texts.catalogue import LANGUAGES, catalogue, script_catalogue
from app.texts.search import search_names
from app.web.http.assets import static_prefix
from app.web.http.rendering import templates


def page_parts() -> Iterator[object]:
    """Each is made as it is asked for, and stays in its cache."""
    yield from (Locale(language).date_formats for language in LANGUAGES)
    yield static_prefix()
    yield from (catalogue(language, game) for game in (None, *all_games()) for language in LANGUAGES)
    yield from map(script_catalogue, LANGUAGES)
    yield from map(search_names, all_games())
    yield from map(templates.get_template, templates.list_templates(extensions=["html"]))


def game_parts() -> Iterator[object]:
    """Pydantic builds a game's options at their first use, which two threads must not do at once."""
    return (listing.length(players=listing.table_for()[0]) for listing in all_games().values())


def import_late_libraries() -> None:
    """Games leave these until they need them, so that a command starts quickly."""
    for listing in all_games().values():
        for name in listing.requires:
            import_module(name)


async def warm_pages(app: FastAPI) -> None:
    # FastAPI prepares a router's routes when a request is first tried against them.
    nowhere = {"type": "http", "method": "GET", "path": "/no/such/page", "headers": []}
    routers = (route.matches(dict(nowhere)) for route in app.routes)
    async for _ in in_slices(chain(routers, game_parts())):
        pass
    # In a thread, since one template is too long for a slice. One at a time, so that a server can stop.
    parts = page_parts()
    while await asyncio.to_thread(next, parts, None) is not None:
        pass
    await asyncio.to_thread(import_late_libraries)
