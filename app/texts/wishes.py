"""What a search asks for beside a name: "for kids", "3 players", "втроём"."""

import re
from functools import cache
from typing import NamedTuple

from app.texts.catalogue import LANGUAGES, catalogue
from app.texts.words import words_of

SEAT_COUNTS = range(1, 16)
# What stands in a number's way: the start of a range (2–4), a case ending (2-х), or no space (3players).
_SPARE = re.compile(r"\b\d+\s*[-–]\s*(?=\d+ \w)|(?<=\d)-?(?:х|ох|ти|ро|их)\b|(?<=\d)(?=[^\W\d])")
# Without their soft signs these would read as "seven".
_FAMILY = re.compile(r"\b(?:семь[ияею]|сім[’'ʼ][яїю])\w*")


class Wishes(NamedTuple):
    words: list[str]  # what is left, to be looked for among the names
    players: int | None = None
    children: bool = False
    quick: bool = False


def wishes_in(query: str) -> Wishes:
    """A number counts the seats only beside a word that says so, since names have numbers in them too."""
    words = words_of(_SPARE.sub(" ", _FAMILY.sub("family", query.casefold())))
    left: list[str] = []
    players, children, quick = None, False, False
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        number = number_of(word)
        if together := _count("together", word):
            players = together
        elif number and (_is("before-count", before) or _is("players", after)):
            players = number
        elif _is("children", word):
            children = True
        elif _is("quick", word):
            quick = True
        else:
            left.append(word)
    wishes = Wishes(left, players, children, quick)
    return wishes._replace(words=without_filler(left)) if left != words else wishes


def number_of(word: str) -> int | None:
    return next((count for count in SEAT_COUNTS if word == str(count)), None) or _count("number", word)


def without_filler(words: list[str]) -> list[str]:
    return [
        word for word in words if not any(_is(kind, word) for kind in ("filler", "before-count", "players"))
    ]


def _count(kind: str, word: str) -> int | None:
    return next((count for count in SEAT_COUNTS if _is(f"{kind}-{count}", word)), None)


def _is(kind: str, word: str) -> bool:
    whole, beginnings = _vocabulary(kind)
    return word in whole or word.startswith(beginnings)


@cache
def _vocabulary(kind: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """In all languages at once. An entry that ends in `*` stands for every word that begins so."""
    entries = [
        entry for language in LANGUAGES for entry in catalogue(language).get(f"wish.{kind}", "").split()
    ]
    whole = frozenset(word for entry in entries if not entry.endswith("*") for word in words_of(entry))
    return whole, tuple(word for entry in entries if entry.endswith("*") for word in words_of(entry))
