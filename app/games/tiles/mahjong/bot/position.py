"""What a seat knows, in the form that a bot reasons with."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from app.engine import Sight
from app.games.tiles.mahjong.facts import Discard, Meld, Offer, Round
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.tiles import (
    COPIES,
    DRAGONS,
    KINDS,
    RED_FIVES,
    WINDS,
    Tile,
    in_order,
    plain,
)


class Position:
    def __init__(self, sight: Sight[MahjongOptions]) -> None:
        self.sight = sight
        self.options = sight.options
        self.is_simple = sight.options.scoring == "simple"
        self.held = in_order([*sight.hand, *sight.cards("drawn", sight.seat)])
        self.melds = [meld for meld in sight.facts_of(Meld) if meld.seat == sight.seat]
        self.offer = sight.fact(Offer)
        self.discards = sight.facts_of(Discard)

    @property
    def is_closed(self) -> bool:
        return not any(meld.is_open for meld in self.melds)

    @cached_property
    def unseen(self) -> Counter[Tile]:
        """How many of each kind may still come."""
        seen = Counter(
            plain(tile) for zone in self.sight.table["zones"].values() for tile in zone["cards"] if tile
        )
        return Counter(dict.fromkeys(KINDS, COPIES)) - seen

    @cached_property
    def value_honours(self) -> frozenset[Tile]:
        """Those of which a triplet is a yaku."""
        own_wind = WINDS[(self.sight.seat - self.sight.table["dealer"]) % len(WINDS)]
        return frozenset(() if self.is_simple else (*DRAGONS, own_wind, self.sight.require(Round).wind))

    @cached_property
    def dora(self) -> frozenset[Tile]:
        return frozenset(() if self.is_simple else (*RED_FIVES, *map(_dora_of, self.sight.cards("dora"))))

    def is_furiten(self, waits: Iterable[Tile], discard: Tile) -> bool:
        own = {plain(each.tile) for each in self.discards if each.seat == self.sight.seat} | {plain(discard)}
        return not self.is_simple and not own.isdisjoint(waits)

    @cached_property
    def safe_tiles(self) -> list[frozenset[Tile]]:
        """For each other seat in riichi, the kinds that it cannot win on: its own discards, and all since."""
        return [
            frozenset(
                plain(each.tile)
                for at, each in enumerate(self.discards)
                if at > since or each.seat == riichi.seat
            )
            for since, riichi in enumerate(self.discards)
            if riichi.is_riichi and riichi.seat != self.sight.seat
        ]


def _dora_of(indicator: Tile) -> Tile:
    kind = plain(indicator)
    suit = [each for each in KINDS if each[1] == kind[1]]
    cycle = WINDS if kind in WINDS else DRAGONS if kind in DRAGONS else suit
    return cycle[(cycle.index(kind) + 1) % len(cycle)]
