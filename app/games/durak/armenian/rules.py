"""Armenian Tricks: win tricks with your hand and a shared row."""

from collections.abc import Iterator

from app.engine import (
    EVERYONE,
    NOBODY,
    Arg,
    Card,
    Cell,
    Item,
    Kind,
    Mark,
    Msg,
    Options,
    Row,
    Verdict,
    between,
    deck,
    verb,
)
from app.games.durak.trump_game import TrumpGame
from app.games.parts.beating import beats

ROW = 8
HAND = 6


class TricksOptions(Options):
    seats = (2,)

    target: int = between(1, 99, default=21)


class ArmenianTricks(TrumpGame[TricksOptions]):
    id = "durak-armenian"
    unit = "tricks"

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.row = self.table.zone("row", Kind.PAIRS)
        self.trick = self.table.zone("trick", Kind.TRICK)
        self.won = self.table.seat_zones("won", Kind.ASIDE, NOBODY)

    def deal(self) -> None:
        self.tricks = [0, 0]
        for seen_by in (NOBODY, EVERYONE):
            for slot in range(ROW):
                self.table.draw(self.stock, self.row, slot=slot, seen_by=seen_by)
        self.deal_hands(HAND)
        self.turn_trump()

    def _open_cards(self) -> list[Card]:
        return [spot.card for spot in self.row.spots if spot.seen_by]

    def moves(self, seat: int) -> Iterator[str]:
        return (f"play {card}" for card in (*self.hands[seat], *self._open_cards()))

    def prompt(self, seat: int) -> Msg:
        if self.trick:
            led = self.trick.top
            can_beat = any(beats(card, led, self.trump) for card in (*self.hands[seat], *self._open_cards()))
            return Msg("prompt.answer" if can_beat else "prompt.give-up", card=led)
        if not self.row:
            return Msg("prompt.lead")
        return Msg("prompt.lead-or-row") if self.hands[seat] else Msg("prompt.lead-from-row")

    def goal(self) -> Msg:
        return Msg("goal.tricks", count=self.options.target)

    def marks(self) -> list[Mark]:
        taken = [Mark(Msg("tricks", count=count), seat) for seat, count in enumerate(self.tricks) if count]
        return [*super().marks(), *taken]

    @verb(Arg.card("hand", "row"), to="trick")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.row if card in self.row else self.hands[seat], self.trick, slot=seat)
        if not self._open_cards():
            self.table.turn(self.row)
        other = self.turn = self.left_of(seat)
        if len(self.trick) == 2:
            self._award(seat if beats(card, self.trick.top, self.trump) else other)
        elif not self._can_play(other):
            self.table.say(Msg("call.no-cards"), other)
            self._award(seat)
            if not self.over:
                self.end_deal(self._row())

    def after_move(self) -> None:
        if not self._can_play(self.turn):
            self.end_deal(self._row())

    def _can_play(self, seat: int) -> bool:
        return bool(self.hands[seat] or self.row)

    def _award(self, winner: int) -> None:
        self.table.rest()
        self.table.note(Msg("takes-trick", seat=winner), cards=self.trick.cards)
        self.table.move(self.trick.cards, self.trick, self.won[winner])
        self.tricks[winner] += 1
        if self.totals[winner] + self.tricks[winner] >= self.options.target:
            self._win(winner)
        else:
            self.draw_up(self.clockwise(winner), HAND)
            self.turn = winner

    def _win(self, winner: int) -> None:
        own, other = (self.totals[seat] + self.tricks[seat] for seat in self.clockwise(winner))
        self.write(self._row(Msg("wins-by", seat=winner, count=own - other)))
        self.finish([winner], Verdict(Msg("why.tricks", count=own, rival=other)))

    def _row(self, *notes: Msg) -> Row:
        self.table.show(self.hands)
        cells = [Cell(count, [Item(Msg("tricks", count=count), count)]) for count in self.tricks]
        return Row(cells, notes)

    def is_last_deal(self) -> bool:
        """The match ends on a trick, never with the deal."""
        return False
