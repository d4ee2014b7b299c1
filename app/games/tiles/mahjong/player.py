"""One seat's tiles, and what the rules remember of its play in this hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from app.engine import Kind, only
from app.engine.cards.table import Table
from app.games.tiles.mahjong.facts import Meld
from app.games.tiles.mahjong.tiles import COPIES, Tile, alike, in_order, plain

Furiten: TypeAlias = Literal["discarded", "passed", "riichi"]


@dataclass
class Declaration:
    """Of riichi."""

    place: int  # in the river, of the tile that lies turned
    is_double: bool
    is_staked: bool = False  # the stick is put down once nobody has won on the discard
    is_fresh: bool = True  # a win now would be ippatsu


class Player:
    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        self.hand = table.zone("hand", Kind.HAND, only(seat), seat=seat)
        self.drawn = table.zone("drawn", Kind.HAND, only(seat), seat=seat)
        self.sets = table.zone("sets", Kind.GROUPS, seat=seat)  # a slot for each of the `melds`
        self.river = table.zone("river", Kind.ROW, seat=seat)
        # A discard, or a tile for a pon, lies in one of these until the others have answered.
        self.offered = table.zone("offered", Kind.ROW, seat=seat)
        self.added = table.zone("added", Kind.ROW, seat=seat)
        self.begin_hand()

    def begin_hand(self) -> None:
        self.melds: list[Meld] = []
        self.discards: list[Tile] = []  # the called ones too
        self.barred: frozenset[Tile] = frozenset()  # what may not be discarded after a call
        self.riichi: Declaration | None = None
        self.passed: set[Tile] = set()  # others' tiles since its last turn, or since its riichi

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """All that it holds."""
        return in_order((*self.hand, *self.drawn))

    @property
    def is_closed(self) -> bool:
        return not any(meld.is_open for meld in self.melds)

    def discardable(self) -> list[Tile]:
        if self.riichi:
            return list(self.drawn)
        return [tile for tile in dict.fromkeys(self.tiles) if plain(tile) not in self.barred]

    def pon_of(self, kind: Tile) -> Meld | None:
        return next((meld for meld in self.melds if meld.kind == "pon" and alike(meld.tiles, kind)), None)

    def kans(self) -> list[Tile]:
        """The kinds of which it could make a closed or an added kan."""
        kinds = list(map(plain, self.tiles))
        return [kind for kind in dict.fromkeys(kinds) if kinds.count(kind) == COPIES or self.pon_of(kind)]

    def note_discard(self, tile: Tile) -> None:
        self.discards.append(tile)
        self.barred = frozenset()
        if self.riichi and self.riichi.is_staked:
            self.riichi.is_fresh = False
        else:
            self.passed.clear()

    def furiten(self, waits: Iterable[Tile]) -> Furiten | None:
        """Why a hand with these waits may not win on another seat's tile, if it may not."""
        if not set(map(plain, self.discards)).isdisjoint(waits):
            return "discarded"
        if not self.passed.isdisjoint(waits):
            return "riichi" if self.riichi else "passed"
        return None
