"""A match of so many scored deals, with no target and no claims."""

from app.engine import Msg, in_units
from app.games.tricks.deberts.base import DebertsBase
from app.games.tricks.deberts.sides import Side


class FixedDeals(DebertsBase):
    def lay_out(self) -> None:
        super().lay_out()
        self.played = 0  # neither a deal thrown in nor four sevens counts

    def played_out(self) -> None:
        self.played += 1
        super().played_out()

    def is_decided(self) -> bool:
        return self.played == self.options.deals

    def sides_out(self) -> list[Side]:
        return self.highest(self.sides)

    def goal(self) -> Msg:
        return Msg("goal.deal-of", number=self.played + 1, last=self.options.deals)

    def reason(self) -> Msg:
        if len(self.winners) == self.players:
            return Msg("why.level", score=in_units(self.unit, self.totals[0]))
        return Msg("why.deal-limit", count=self.played)
