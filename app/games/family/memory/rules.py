"""Memory: turn up two cards, and keep them if they are a pair."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from app.engine import (
    EVERYONE,
    NOBODY,
    Arg,
    Card,
    Cell,
    Item,
    Kind,
    Mark,
    Move,
    Msg,
    Row,
    deck,
    in_units,
    rank,
    verb,
)
from app.engine.cards.pack import is_red
from app.games.family.base import FamilyGame, FamilyOptions, Presets, limit, millis

COLUMNS = {32: 8, 36: 6, 52: 13, 108: 12}
VALUES = {"X": 0, "A": 1, "J": 2, "Q": 3, "K": 4, "T": 10} | {str(pips): pips for pips in range(2, 10)}


class MemoryOptions(FamilyOptions):
    seats = range(2, 9)
    presets: ClassVar[Presets] = {
        "classic": {},
        "attention": {"deck": 32},
        "pexeso": {"deck": 108, "colours": True, "values": True},
    }

    deck: Literal[32, 36, 52, 108] = 36
    colours: bool = False
    values: bool = False
    max_misses: int = limit(200)
    window: int = millis(2000)


def is_pair(card: Card, other: Card, options: MemoryOptions) -> bool:
    return rank(card) == rank(other) and (not options.colours or is_red(card) == is_red(other))


class Memory(FamilyGame[MemoryOptions]):
    id = "memory"

    def pack(self) -> list[Card]:
        return deck(52, copies=2, jokers=True) if self.options.deck == 108 else deck(self.options.deck)

    def lay_out(self) -> None:
        self.unit = "points" if self.options.values else "pairs"
        size = self.options.deck
        self.grid = self.table.zone("table", Kind.GRID, NOBODY, columns=COLUMNS[size], size=size)
        self.pairs = self.table.seat_zones("pairs", Kind.PILE, EVERYONE)

    def deal(self) -> None:
        self.table.deal(self.stock, [self.grid])
        self.misses = 0

    def waiting(self) -> Sequence[int]:
        return () if self.moment else (self.turn,)

    def moves(self, seat: int) -> Iterable[str]:
        return [f"turn {spot.slot}" for spot in self.grid.spots if spot.seen_by == NOBODY]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.second") if self._face_up() else Msg("prompt.first")

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("turn-face-down")

    def stop_rule(self) -> Msg:
        return Msg("stop.misses", count=self.options.max_misses)

    def marks(self) -> list[Mark]:
        scores = [self._cell(seat).score for seat in self.seats]
        return [Mark(in_units(self.unit, score), seat) for seat, score in enumerate(scores) if score]

    def _face_up(self) -> list[int]:
        return [position for position, spot in enumerate(self.grid.spots) if spot.seen_by != NOBODY]

    @verb(Arg.position("table"))
    def on_turn(self, seat: int, slot: int) -> None:
        # A card is only ever turned, never named, so nothing is left of it once it is turned back.
        self.table.turn(self.grid, [[spot.slot for spot in self.grid.spots].index(slot)])
        if len(face_up := self._face_up()) < 2:
            return
        first, second = (self.grid.cards[position] for position in face_up)
        if not is_pair(first, second, self.options):
            self.open_moment(self.options.window)
            return
        self.misses = 0
        self.table.rest()
        self.table.move_at(face_up, self.grid, self.pairs[seat])
        self.table.note(Msg("finds-pair", seat=seat, cards=[first, second]))
        if not self.grid:
            self._score()

    def on_time(self) -> None:
        self.table.turn(self.grid, self._face_up(), seen_by=NOBODY)
        self.misses += 1
        self.turn = self.left_of(self.turn)
        if self.misses >= self.options.max_misses:
            self._score(Msg("stopped"))

    def _cell(self, seat: int) -> Cell:
        cards = self.pairs[seat].cards
        pairs = [cards[at : at + 2] for at in range(0, len(cards), 2)]
        if self.options.values:
            items = [Item(Msg("item.pair", cards=list(pair)), VALUES[rank(pair[0])]) for pair in pairs]
        else:
            items = [Item(Msg("item.pairs", count=len(pairs)), len(pairs))]
        return Cell(sum(item.points or 0 for item in items), items, figures={"pairs": len(pairs)})

    def _score(self, *notes: Msg) -> None:
        self.end_deal(Row([self._cell(seat) for seat in self.seats], notes))
