"""Karuta: the table reads the first half of a proverb or a poem, and everyone races for its ending."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import ClassVar, Literal

from app.engine import NOBODY, Arg, Card, Cell, Fact, Item, Kind, Mark, Move, Msg, Row, between, verb
from app.games.family.base import FamilyGame, FamilyOptions, Presets, millis
from app.games.family.karuta.sayings import SETS, Saying

PAUSE_MILLIS = 2000
# A person reads the opening, and then looks through the cards.
READING_MILLIS = 2500
MILLIS_A_CARD = 150


class KarutaOptions(FamilyOptions):
    seats = range(2, 9)
    presets: ClassVar[Presets] = {"classic": {}, "uta": {"set": "poems"}}

    set: Literal["proverbs", "poems"] = "proverbs"
    cards: int = between(4, 48, default=24)
    target: int = between(1, 48, default=48)
    penalty: bool = False
    hints: bool = True
    window: int = millis(10_000)

    def objection(self, players: int) -> Msg | None:
        most = len(SETS[self.set])
        return Msg("too-few-poems", count=most) if self.cards > most else None


class BeingRead(Fact, frozen=True):
    opening: str  # the `Saying.opening` that the table has read out


class Karuta(FamilyGame[KarutaOptions]):
    """Nobody ever sees a card itself, whose name would tell its opening: only its face, the ending."""

    id = "karuta"
    unit = "points"

    def pack(self) -> list[Card]:
        return list(SETS[self.options.set])

    def lay_out(self) -> None:
        size = self.options.cards
        self.spread = self.table.zone("table", Kind.GRID, NOBODY, columns=3 if size <= 12 else 4, size=size)
        self.taken = self.table.seat_zones("taken", Kind.ASIDE, NOBODY)

    def deal(self) -> None:
        laid = self.stock.cards[: self.options.cards]
        self.table.shuffle(self.stock, range(len(laid)))
        self.unread = [laid.index(card) for card in self.stock.cards[: len(laid)]]  # slots, in reading order
        self.table.move(laid, self.stock, self.spread)
        for position, card in enumerate(laid):
            self.table.turn(self.spread, [position], seen_by=NOBODY, face=self._saying(card).face)
        self.wrong_grabs = [0] * self.players
        self._read_next()

    def _saying(self, card: Card) -> Saying:
        return SETS[self.options.set][card]

    def _read_next(self) -> None:
        self.slot = self.unread.pop(0)
        self.saying = self._saying(self.spread.at(self.slot)[0])
        self.may_grab = list(self.seats)  # nobody, during the pause
        self.missed = False
        self.open_moment(self.options.window, reaction=READING_MILLIS + MILLIS_A_CARD * len(self.spread))

    def waiting(self) -> Sequence[int]:
        return ()

    def movers(self) -> Sequence[int]:
        return self.may_grab

    def moves(self, seat: int) -> Iterable[str]:
        return [f"grab {spot.slot}" for spot in self.spread.spots]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.grab")

    def refusal(self, seat: int, move: str) -> Msg:
        if not self.over and seat in self.seats and seat not in self.may_grab:
            return Msg("wait-for-reading")
        return super().refusal(seat, move)

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("refusal.not-on-table")

    def marks(self) -> list[Mark]:
        scores = [self._cell(seat).score for seat in self.seats]
        points = [Mark(Msg("points", count=score), seat) for seat, score in enumerate(scores) if score]
        return [*self._reading(), *self._hints(), *points]

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield BeingRead(self.saying.opening)

    def _reading(self) -> Iterator[Mark]:
        saying = self.saying
        if not self.may_grab:
            yield Mark(saying.whole, style="loud")
            yield Mark(Msg("original", text=saying.japanese))
            if self.missed:
                yield Mark(Msg("was-here"), zone=self.spread, slot=self.slot, style="accent")
        elif self.options.hints:
            yield Mark(Msg("reading-with-hint", hint=saying.hint, opening=saying.first_half), style="loud")
        else:
            yield Mark(Msg("reading", opening=saying.first_half), style="loud")

    def _hints(self) -> Iterator[Mark]:
        for spot in self.spread.spots if self.options.hints else ():
            yield Mark(Msg("hint", hint=self._saying(spot.card).hint), zone=self.spread, slot=spot.slot)

    @verb(Arg.position("table"), reaction=True)
    def on_grab(self, seat: int, slot: int) -> None:
        if slot == self.slot:
            self._close_reading(seat)
            return
        self.table.say(Msg("wrong-card"), seat)
        self.wrong_grabs[seat] += 1
        self.may_grab.remove(seat)
        if not self.may_grab:
            self._close_reading(None)

    def on_time(self) -> None:
        if self.may_grab:
            self._close_reading(None)
        else:
            self._read_next()

    def _close_reading(self, taker: int | None) -> None:
        self.close_moment()
        self.may_grab, self.missed = [], taker is None
        kept = self.stock if taker is None else self.taken[taker]
        self.table.move(self.spread.at(self.slot), self.spread, kept)
        if self.unread and max(map(len, self.taken)) < self.options.target:
            self.table.note(self.saying.whole, taker)
            self.open_moment(PAUSE_MILLIS, quiet=True)
        else:
            self.table.say(self.saying.whole, taker)
            self.end_deal(Row([self._cell(seat) for seat in self.seats]))

    def _cell(self, seat: int) -> Cell:
        taken, wrong = len(self.taken[seat]), self.wrong_grabs[seat] if self.options.penalty else 0
        items = [Item(Msg("item.cards", count=taken), taken)]
        if wrong:
            items.append(Item(Msg("item.wrong", count=wrong), -wrong))
        return Cell(taken - wrong, items, figures={"grabbed": taken})

    def swap_secrets(self, viewer: int, random: Random) -> None:
        """For the leak test: shuffle the order of the sayings still to be read."""
        random.shuffle(self.unread)
