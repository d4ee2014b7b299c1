"""Message files are TOML, one for each language: `en.toml`, or `<topic>.en.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from app.games import all_games

LANGUAGES = {"en": "English", "ru": "Русский", "uk": "Українська"}

MOST_ACCEPTED = 50  # languages that are read of a header, which is read many times for a page
SHARED = Path(__file__).parent / "messages"


@cache
def catalogue(language: str, game: str | None = None) -> Mapping[str, str]:
    """The shared messages by id, with a game's own laid over them."""
    listing = all_games().get(game or "")
    folders = (SHARED, *(listing.text_folders() if listing else ()))
    return {id: text for folder in folders for id, text in messages_in(folder, language).items()}


@cache
def script_catalogue(language: str, game: str | None = None) -> Mapping[str, str]:
    """What a browser is sent: all but the texts that only the server's own pages use."""
    for_pages = messages_in(SHARED, language, "page-").items()
    return {id: text for id, text in catalogue(language, game).items() if (id, text) not in for_pages}


@cache
def messages_in(folder: Path, language: str, topic: str = "") -> Mapping[str, str]:
    files = sorted(folder.glob(f"{topic}*{language}.toml"))
    return {id: text for file in files for id, text in _flatten(tomllib.loads(file.read_text("utf-8")))}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def pick_language(chosen: str | None, accepted: str = "") -> str:
    """The language that someone chose, or else the first that we have of their Accept-Language."""
    wanted = [chosen or "", *(tag.strip()[:2].lower() for tag in accepted.split(",", MOST_ACCEPTED))]
    return next((language for language in wanted if language in LANGUAGES), "en")
