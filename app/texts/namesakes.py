"""Telling apart people whose names look the same."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from app.core.faces import BOTS
from app.core.normalising import normalised_start
from app.texts.catalogue import LANGUAGES, catalogue
from app.texts.typed import is_visible, visible_name

# Cyrillic and Greek letters, each with the Latin one that it passes for in at least one case.
_LOOK_ALIKES = str.maketrans("авеікмнорстухѕјαβεζηικμνορτυχ", "abeikmhopctyxsjabezhikmnoptyx")
_CAPITAL_I_FOR_L = re.compile(r"(?<=[a-z])I+")


@lru_cache(maxsize=4096)
def appearance(name: str) -> str:
    """The same for names that differ only in case, spacing, invisible characters or look-alike letters."""
    text = normalised_start(name)
    text = _CAPITAL_I_FOR_L.sub(lambda found: "l" * len(found[0]), text)
    text = unicodedata.normalize("NFD", text.casefold()).translate(_LOOK_ALIKES)
    words = ("".join(filter(_draws, word)) for word in text.split())
    return " ".join(filter(None, words))


def tell_apart(people: Iterable[tuple[str, str]]) -> dict[str, str]:
    """By id, each name with a number if it looks like an earlier one, a bot's or a deleted account's.

    A label depends only on those before it, so a newcomer renames nobody. An empty name stays empty.
    """
    return dict(labelled(people))


def labelled(people: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """`tell_apart`, a person at a time."""
    taken: dict[str, int] = {}  # each appearance in use, with the last number given to its namesakes
    for id, stored in people:
        label = name = stored and visible_name(stored)
        if name:
            number = taken.get(appearance(name), 1)
            while appearance(label) in taken or _reserved().fullmatch(appearance(label)):
                number += 1
                label = f"{name} ({number})"
            taken[appearance(label)] = 1
            taken[appearance(name)] = number
        yield id, label


@lru_cache(maxsize=4096)
def _draws(character: str) -> bool:
    """An accent does. Variation selectors and the grapheme joiner are marks too, but do not."""
    if not unicodedata.category(character).startswith("M"):
        return is_visible(character)
    return not re.search("VARIATION SELECTOR|GRAPHEME JOINER", unicodedata.name(character, ""))


@cache
def _reserved() -> re.Pattern[str]:
    """What is not a person, in every language, since each reader sees a table in their own."""

    def either(id: str) -> str:
        return "|".join(re.escape(appearance(catalogue(language)[id])) for language in LANGUAGES)

    bots = "|".join(either(f"bot-name.{bot}") for bot in BOTS)
    return re.compile(rf"(?:{either('room.bot')})(?: \d\d?)?|{bots}|{either('person.deleted')}")
