"""The catalogue of games: tiles, in a section for the featured games and one for each family."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple, Self

from app.games import all_games
from app.games.listing import Listing
from app.texts import Reader
from app.texts.house_rules import title
from app.texts.search import Found, granting, understand
from app.web.views.diagrams import Diagram, diagram

LENGTHS = {"short": range(11), "medium": range(21), "long": range(21, 24 * 60)}  # in minutes
LONGEST_QUERY = 100
CHILDRENS_FAMILY = "family"  # the games made for children, as against those that also suit them


class Tile(NamedTuple):
    """A game, or one of its presets."""

    listing: Listing
    preset: str | None
    name: str
    about: str
    alias: str | None
    seats: list[int]
    t: Reader
    players: int | None  # the seats that were asked for, if it has so many

    @classmethod
    def of(cls, found: Found, language: str, players: int | None = None) -> Self:
        listing, t = all_games()[found.game], Reader(language, found.game)
        name = title(language, found.game, found.preset)
        about = t(f"preset.{found.preset}.about") if found.preset else t("about")
        seats = listing.seat_counts(found.preset)
        return cls(
            listing, found.preset, name, about, found.alias, seats, t, players if players in seats else None
        )

    @property
    def minutes(self) -> int:
        return self.listing.length(self.preset, self.players)

    @property
    def diagram(self) -> Diagram | None:
        return None if self.listing.has_cards else diagram(self.listing, self.listing.emblem)

    @property
    def is_short_form(self) -> bool:
        return self.preset is None and self.listing.short_form is not None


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
            and (self.length is None or tile.minutes in LENGTHS[self.length])
            and (tile.listing.children or not self.children)
        )


def seat_counts() -> list[int]:
    return sorted({count for listing in all_games().values() for count in listing.options.seats})


def sections(language: str, filters: Filters) -> dict[str, list[Tile]]:
    wishes = understand(filters.query)
    players = filters.players or wishes.players
    tiles = [Tile.of(found, language, players) for found in granting(wishes)]
    tiles = list(filter(filters.matches, tiles))
    if filters.children or wishes.children:
        tiles.sort(key=lambda tile: tile.listing.family != CHILDRENS_FAMILY)
    grouped = groupby(tiles, lambda tile: "flagships" if tile.listing.flagship else tile.listing.family)
    return {section: list(members) for section, members in grouped}
