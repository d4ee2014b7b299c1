"""Round the table, each seat beats the top card or picks up the bottom one."""

from collections.abc import Sequence

from app.engine import Card, Kind, Mark, Msg
from app.games.durak.pile_game import PileGame, PileT


class CircleGame(PileGame[PileT]):
    stock_kind = Kind.ASIDE
    pile_kind = Kind.ROW  # both its ends matter

    def cards_taken(self) -> Sequence[Card]:
        return self.pile.cards[:1]

    def cards_counted(self) -> int:
        """How far the pile has come towards being discarded."""
        return len(self.pile)

    def marks(self) -> list[Mark]:
        if self.leading:
            return super().marks()
        return [
            *super().marks(),
            Mark(Msg("so-far", count=self.cards_counted(), of=self.full), zone=self.pile),
        ]

    def led(self, seat: int) -> None:
        self.full = len(self.in_play)
        self.go_out([seat])
        super().led(seat)

    def answered(self, seat: int, *, took: bool) -> None:
        self.go_out([seat])
        if self.cards_counted() == self.full:
            self.discard_pile()
        if self.pile:
            self.give_answer(self.next_seat(seat))
        else:
            super().answered(seat, took=took)
