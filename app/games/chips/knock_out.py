"""Games in which a seat has only so many chips, and the last seat to have any wins."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, TypeVar

from app.engine import Kind, Mark, Msg, Options, Refused, Verdict
from app.games.chips.chip_game import ChipGame
from app.games.parts.seats import next_among, round_from


class KnockOutOptions(Options):
    chips: int
    max_deals: int

    def check_totals(self, players: int, totals: Sequence[int]) -> None:
        super().check_totals(players, totals)
        if self.chips + max(totals) <= 0:
            raise Refused(Msg("record.no-chips"))


KnockOutT = TypeVar("KnockOutT", bound=KnockOutOptions)


class KnockOutGame(ChipGame[KnockOutT]):
    stock_kind = Kind.ASIDE
    opening_stake: ClassVar[int]

    def lay_out(self) -> None:
        super().lay_out()
        if any(self.totals):
            self.chips.pot = max(0, -sum(self.totals))
        else:
            self.chips.stake(self.seats, self.opening_stake)

    @abstractmethod
    def deal_to(self, seats: Sequence[int]) -> None:
        """Start a deal among these seats, the eldest first."""

    @abstractmethod
    def run_out(self, seat: int) -> None:
        """The seat has just paid its last chip."""

    def deal(self) -> None:
        if len(self.solvent()) == 1:  # a record's totals can leave nothing to play for
            self.close_deal()
        else:
            self.deal_to(self.solvent())

    def stack(self, seat: int) -> int:
        return max(0, self.options.chips + self.totals[seat] + self.chips.moved(seat))

    def is_out(self, seat: int) -> bool:
        return not self.stack(seat)

    def solvent(self) -> list[int]:
        """The seats that have chips, from the dealer's left."""
        return round_from(self.dealer + 1, self.players, [seat for seat in self.seats if self.stack(seat)])

    def charge(self, seat: int, count: int, why: Msg, *, to: int | None = None) -> int:
        """The seat pays as much of this as it has, which is returned."""
        count = min(count, self.stack(seat))
        self.chips.pay(seat, count, why, to=to)
        if count and not self.stack(seat):
            self.run_out(seat)
        return count

    def close_deal(self) -> None:
        solvent = self.solvent()
        self.table.rest()
        if len(solvent) == 1:
            self.write(self.chips.close_row(self.chips.take_pot(solvent[0])))
            self.finish(solvent, Verdict(Msg("why.last-with-chips")))
        else:
            self.end_deal(self.chips.close_row(), dealer=next_among(self.dealer, self.players, solvent))

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.max_deals

    def goal(self) -> Msg:
        return Msg("goal.last-with-chips")

    def stop_rule(self) -> Msg:
        return Msg("stop.deals", count=self.options.max_deals)

    def reason(self) -> Msg:
        return Msg("why.most-chips", deals=len(self.sheet), count=self.stack(self.winners[0]))

    def marks(self) -> Iterable[Mark]:
        yield from self.chips.pot_marks()
        for seat in self.seats:
            stack = self.stack(seat)
            yield Mark(Msg("stack", count=stack), seat, style="chips") if stack else self.broke_mark(seat)

    def broke_mark(self, seat: int) -> Mark:
        return Mark(Msg("out"), seat)
