"""A match of so many deals, in each of which seats may go out before the end."""

from typing import TypeVar

from app.engine import CardGame, Mark, Msg, Options, between
from app.games.parts.seats import next_among


def deal_of(number: int, last: int) -> Msg:
    return Msg("goal.deal-of", number=number, last=last)


class SeriesOptions(Options):
    deals: int = between(1, 99, default=1)


SeriesT = TypeVar("SeriesT", bound=SeriesOptions)


class SeriesGame(CardGame[SeriesT]):
    def begin_deal(self, dealer: int) -> None:
        self.in_play = set(self.seats)
        super().begin_deal(dealer)

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.deals

    def aim(self) -> Msg:
        """What a single deal is played for."""
        return Msg("goal.aim")

    def goal(self) -> Msg:
        return deal_of(len(self.sheet) + 1, self.options.deals) if self.options.deals > 1 else self.aim()

    def is_out(self, seat: int) -> bool:
        return seat not in self.in_play

    def marks(self) -> list[Mark]:
        return [Mark(Msg("out"), seat) for seat in self.seats if seat not in self.in_play]

    def next_seat(self, seat: int) -> int:
        return next_among(seat, self.players, self.in_play)
