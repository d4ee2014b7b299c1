"""Finding a game by any of its names, in any language."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from app.games import all_games
from app.texts.catalogue import LANGUAGES
from app.texts.reader import Reader

# Letters that Russian and Ukrainian spell the same word with, and signs that people leave out.
ALIKE = str.maketrans("іыєэґ", "ииеег", "ьъ'’ʼ")


class Found(NamedTuple):
    game: str
    preset: str | None = None
    alias: str | None = None  # the other name that was matched


def find(query: str) -> Iterator[Found]:
    """A game that has this name; failing that, its presets that do; failing that, the game by an alias."""
    wanted = _words(query)
    for game in all_games():
        itself, presets, others = (
            [found for found, words in names if _begin(wanted, words)] for names in _names(game)
        )
        yield from itself or presets or others[:1]


def aliases(t: Reader) -> list[str]:
    return [alias.strip() for alias in t.texts.get("aliases", "").split(",") if alias.strip()]


def _begin(wanted: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(start) for word in words) for start in wanted)


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.translate(ALIKE))


@cache
def _names(game: str) -> tuple[list[tuple[Found, list[str]]], ...]:
    readers = [Reader(language, game) for language in LANGUAGES]
    own = _words(" ".join(t("name") for t in readers))
    presets = [
        (Found(game, preset), own + _words(" ".join(t(f"preset.{preset}.name") for t in readers)))
        for preset in all_games()[game].options.presets
    ]
    others = [(Found(game, alias=alias), own + _words(alias)) for t in readers for alias in aliases(t)]
    return [(Found(game), own)], presets, others
