"""The wall: the tiles to be drawn, the replacements for kans, and the dora indicators."""

from app.engine import NOBODY, Kind, Zone
from app.engine.cards.table import Table
from app.games.tiles.mahjong.tiles import Tile

LIVE_TILES = 70
MOST_KANS = 4  # there is a replacement tile for each
INDICATORS = MOST_KANS + 1


class Wall:
    def __init__(self, table: Table, live: Zone) -> None:
        self._table = table
        self.live = live
        self._dead = table.zone("dead", Kind.ASIDE, NOBODY)
        self._dora = table.zone("dora", Kind.ROW, NOBODY)
        self._ura = table.zone("ura", Kind.ROW, NOBODY)
        self._turned = 0

    def break_off_dead_wall(self) -> None:
        """Call it once the hands have been dealt."""
        for zone, count in ((self._dead, MOST_KANS), (self._dora, INDICATORS), (self._ura, INDICATORS)):
            self._table.move_at(range(LIVE_TILES, LIVE_TILES + count), self.live, zone)
        self._turned = 0

    @property
    def dora_indicators(self) -> tuple[Tile, ...]:
        return self._dora.cards[: self._turned]

    @property
    def ura_indicators(self) -> tuple[Tile, ...]:
        return self._ura.cards[: self._turned]

    def draw(self, target: Zone) -> None:
        self._table.draw(self.live, target)

    def draw_replacement(self, target: Zone) -> None:
        self._table.draw(self._dead, target)
        self._table.move_at([len(self.live) - 1], self.live, self._dead)

    def show_dora(self, count: int) -> None:
        """Have so many indicators face up."""
        if count > self._turned:
            self._table.turn(self._dora, range(self._turned, count))
            self._turned = count

    def show_ura_dora(self) -> None:
        self._table.turn(self._ura, range(self._turned))
