"""The catalogue of games: tiles, in a section for the featured games and one for each family."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple, Self

from app.games import all_games
from app.games.listing import Listing
from app.texts import Reader
from app.texts.house_rules import title
from app.texts.search import Found, find

LENGTHS = {"short": range(11), "medium": range(21), "long": range(21, 24 * 60)}  # in minutes
LONGEST_QUERY = 100


class Tile(NamedTuple):
    """A game, or one of its presets."""

    listing: Listing
    preset: str | None
    name: str
    about: str
    alias: str | None
    seats: list[int]
    t: Reader

    @classmethod
    def of(cls, found: Found, language: str) -> Self:
        listing, t = all_games()[found.game], Reader(language, found.game)
        name = title(language, found.game, found.preset)
        if found.preset is None:
            return cls(listing, None, name, t("about"), found.alias, list(listing.options.seats), t)
        seats = listing.options.resolve({"preset": found.preset}).seat_counts()
        return cls(listing, found.preset, name, t(f"preset.{found.preset}.about"), None, seats, t)


class Filters(NamedTuple):
    query: str = ""
    players: int | None = None
    length: str | None = None
    children: bool = False

    @classmethod
    def read(cls, given: Mapping[str, str]) -> Self:
        """A value that the filter form does not offer is ignored."""
        players = {str(count): count for count in seat_counts()}.get(given.get("players", ""))
        length = given["length"] if given.get("length") in LENGTHS else None
        return cls(given.get("q", "")[:LONGEST_QUERY].strip(), players, length, bool(given.get("children")))

    def matches(self, tile: Tile) -> bool:
        return (
            self.players in (None, *tile.seats)
            and (self.length is None or tile.listing.minutes in LENGTHS[self.length])
            and (tile.listing.children or not self.children)
        )


def seat_counts() -> list[int]:
    return sorted({count for listing in all_games().values() for count in listing.options.seats})


def sections(language: str, filters: Filters) -> dict[str, list[Tile]]:
    tiles = filter(filters.matches, (Tile.of(found, language) for found in find(filters.query)))
    grouped = groupby(tiles, lambda tile: "flagships" if tile.listing.flagship else tile.listing.family)
    return {section: list(members) for section, members in grouped}
