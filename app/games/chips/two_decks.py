"""Lotteries: one deck is the tickets, and a second names the cards that win."""

from collections.abc import Iterable, Sequence

from app.engine import NOBODY, Card, Kind, Mark, Msg, Row, by_suit, deck
from app.engine.options import OptionsT
from app.games.chips.chip_game import ChipGame


class TwoDeckGame(ChipGame[OptionsT]):
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return deck(52, copies=2)

    def lay_out_prizes(self, places: int) -> None:
        self.second_deck = self.table.zone("second-deck", Kind.STOCK, NOBODY)
        self.prizes = self.table.zone("prizes", Kind.GRID, NOBODY, columns=places, size=places)
        self.table.sort(self.hands, by_suit())
        # These chips are part of the pot in `self.chips`, so what no prize pays out is simply left there.
        self.on_prizes = [0] * places

    def shuffle_pack(self) -> None:
        self.table.move(deck(52), self.stock, self.second_deck)
        self.table.shuffle(self.stock)
        self.table.shuffle(self.second_deck)

    def begin_deal(self, dealer: int) -> None:
        self.winners_of_prizes: list[int] = []
        super().begin_deal(dealer)

    def award_prize(self, place: int) -> int | None:
        """Pay a prize to the seat whose hand holds the same card, if one does, and return that seat."""
        (card,) = self.prizes.at(place)
        seat = next((seat for seat in self.seats if card in self.hands[seat]), None)
        if seat is not None:
            count, self.on_prizes[place] = self.on_prizes[place], 0
            self.chips.take(seat, count, Msg("item.prize", card=card))
            self.table.say(Msg("wins-prize", count=count), seat, cards=[card])
            self.winners_of_prizes.append(seat)
        return seat

    def clear_prizes(self) -> None:
        """The chips that nobody won go to the pot."""
        self.on_prizes = [0] * len(self.on_prizes)

    def row(self, notes: Sequence[Msg] = ()) -> Row:
        figures = [{"prizes": self.winners_of_prizes.count(seat)} for seat in self.seats]
        return self.chips.close_row(*notes, figures=figures)

    def marks(self) -> Iterable[Mark]:
        yield from self.chips.pot_marks(set_aside=sum(self.on_prizes))
        yield from self.chips.seat_marks()
        for place, count in enumerate(self.on_prizes):
            if count:
                yield Mark(Msg("on-prize", count=count), zone=self.prizes, slot=place, style="chips")
