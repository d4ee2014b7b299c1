"""What everybody at the table knows, beside the tiles that lie face up."""

from typing import Literal

from app.engine import Fact
from app.games.tiles.mahjong.tiles import WINDS, Tile


class Round(Fact, frozen=True):
    """Where the match stands as a hand begins."""

    passes: int = 0  # how often the deal has passed
    counters: int = 0
    sticks: int = 0  # riichi sticks left over from earlier hands

    @property
    def wind(self) -> Tile:
        return WINDS[self.passes // 4]

    @property
    def number(self) -> int:
        return self.passes % 4 + 1


class Meld(Fact, frozen=True):
    """A set that lies on the table."""

    seat: int
    kind: Literal["chi", "pon", "open-kan", "added-kan", "closed-kan"]
    tiles: tuple[Tile, ...]  # those from the hand, then the called one, then an added one
    source: int | None = None  # whose discard was called

    @property
    def is_open(self) -> bool:
        return self.kind != "closed-kan"

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == 4


class Discard(Fact, frozen=True):
    """One for every discard of the hand, called or not."""

    seat: int
    tile: Tile
    is_riichi: bool = False


class Offer(Fact, frozen=True):
    """The tile that the other three seats are answering."""

    seat: int
    tile: Tile
    is_kan: bool = False  # it is being added to a pon, and can only be won on
