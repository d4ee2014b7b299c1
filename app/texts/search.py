"""Finding a game by any of its names, in any language, and by whom it is for."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from app.games import all_games
from app.texts.catalogue import LANGUAGES
from app.texts.reader import Reader
from app.texts.wishes import Wishes, number_of, wishes_in, without_filler
from app.texts.words import stem, words_of

QUICK_MINUTES = 5


class Found(NamedTuple):
    game: str
    preset: str | None = None
    alias: str | None = None  # the other name that was matched


def find(query: str) -> Iterator[Found]:
    """A game that has this name; failing that, its presets that do; failing that, the game by an alias."""
    return granting(understand(query))


def understand(query: str) -> Wishes:
    """Words that are no game's name are read again, as "games" and "3" are in "durak games 3"."""
    wishes = wishes_in(query)
    if wishes.quick and wishes.words and any(_named(words_of(query))):
        return Wishes(words_of(query))  # the name of a short form
    if not any(_named(wishes.words)):
        wishes = wishes._replace(words=without_filler(wishes.words))
    if not wishes.players and not any(_named(wishes.words)):
        words = [word for word in wishes.words if not number_of(word)]
        wishes = wishes._replace(words=words, players=next(filter(None, map(number_of, wishes.words)), None))
    return wishes


def granting(wishes: Wishes) -> Iterator[Found]:
    for found in _named(wishes.words):
        listing = all_games()[found.game]
        if (
            wishes.players in (None, *listing.seat_counts(found.preset))
            and (listing.children or not wishes.children)
            and (not wishes.quick or listing.length(found.preset, wishes.players) <= QUICK_MINUTES)
        ):
            yield found


def aliases(t: Reader) -> list[str]:
    return _listed(t, "aliases")


def _listed(t: Reader, id: str) -> list[str]:
    return [word.strip() for word in t.texts.get(id, "").split(",") if word.strip()]


class _Name(NamedTuple):
    found: Found
    words: list[str]
    stems: set[str]

    @classmethod
    def of(cls, found: Found, *texts: str) -> "_Name":
        words = words_of(" ".join(texts))
        return cls(found, words, set(map(stem, words)))


def _named(wanted: list[str]) -> Iterator[Found]:
    # A small number must match whole, or "3" would find the game to 301.
    tests = [(word, stem(word), word.isdigit() and bool(number_of(word))) for word in wanted]

    def fits(name: _Name) -> bool:
        return all(
            root in name.stems or (not whole and any(word.startswith(start) for word in name.words))
            for start, root, whole in tests
        )

    for game in all_games():
        itself, presets, others = (
            [name.found for name in names if fits(name)] for names in search_names(game)
        )
        yield from itself or presets or others[:1]


@cache
def search_names(game: str) -> tuple[list[_Name], ...]:
    readers = [Reader(language, game) for language in LANGUAGES]
    own = [t("name") for t in readers]
    presets = [
        _Name.of(Found(game, preset), *own, *(t(f"preset.{preset}.name") for t in readers))
        for preset in all_games()[game].options.presets
    ]
    others = [_Name.of(Found(game, alias=alias), *own, alias) for t in readers for alias in aliases(t)]
    others += [_Name.of(Found(game), *own, word) for t in readers for word in _listed(t, "slang")]
    return [_Name.of(Found(game), *own)], presets, others
