"""Every game. One is found by being a package `<family>/<game>/` that defines `LISTING`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec

from app.engine import Msg, Refused
from app.engine.game import Json
from app.engine.records.formats import FileFormat
from app.games.listing import FAMILIES, Listing


@cache
def all_games() -> Mapping[str, Listing]:
    """By id: the flagships, then family by family. A game whose library is not installed is left out."""
    families = [module.name for module in pkgutil.iter_modules(__path__) if module.name in FAMILIES]
    listings: list[Listing] = [
        importlib.import_module(f"{__name__}.{family}.{module.name}").LISTING
        for family in families
        for module in pkgutil.iter_modules(importlib.import_module(f"{__name__}.{family}").__path__)
        if module.ispkg and module.name != "texts"
    ]
    listings.sort(key=lambda game: (not game.flagship, game.flagship, FAMILIES.index(game.family), game.id))
    return {listing.id: listing for listing in listings if all(map(_is_installed, listing.requires))}


def _is_installed(module: str) -> bool:
    return find_spec(module.partition(".")[0]) is not None


def file_formats() -> list[FileFormat]:
    return list(dict.fromkeys(each for listing in all_games().values() for each in listing.formats))


def write_foreign(record: Json, suffix: str) -> bytes:
    """Goes through the catalogue, since a format shared by games knows only those that are loaded."""
    formats = find_game(record["game"]).formats
    [write] = [each.write for each in formats if each.suffix == suffix and each.write]
    return write(record)


def find_game(id: str) -> Listing:
    if id not in all_games():
        raise Refused(Msg("options.unknown-game", name=id))
    return all_games()[id]
