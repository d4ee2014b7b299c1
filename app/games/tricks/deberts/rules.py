"""Deberts: whoever chooses trumps must take more points than any opponent.

A deal is `Bidding`, then `Play`; `DebertsBase` scores it. The usual game, here, adds claiming out to them.
"""

from collections.abc import Iterator

from app.engine import Mark, Move, Msg, Verdict, verb
from app.games.tricks.deberts.base import DebertsBase
from app.games.tricks.deberts.fifty import FiftyGame
from app.games.tricks.deberts.fixed_deals import FixedDeals
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.deberts.short import NamedStakeGame, ShortGame


class Deberts(DebertsBase):
    @classmethod
    def variant(cls, options: DebertsOptions) -> type[DebertsBase]:
        modes: dict[str, type[DebertsBase]] = {
            "points": FixedDeals if options.deals else cls,
            "short": NamedStakeGame if options.dave_amount else ShortGame,
            "fifty": FiftyGame,
        }
        return modes[options.mode]

    def points_so_far(self) -> Iterator[Mark]:
        """Where a claim may be false, counting is the player's job."""
        if self.options.claim != "risky" or self.deal_limit:
            yield from super().points_so_far()

    def extra_moves(self, seat: int) -> Iterator[str]:
        yield from super().extra_moves(seat)
        if not self._why_no_claim(seat):
            yield "claim"

    def objection(self, seat: int, move: Move) -> Msg | None:
        return self._why_no_claim(seat) if move.verb == "claim" else super().objection(seat, move)

    def prompt(self, seat: int) -> Msg:
        if self.options.claim == "safe" and not self._why_no_claim(seat):
            return Msg("prompt.claim", count=self.options.target)
        return super().prompt(seat)

    def _why_no_claim(self, seat: int) -> Msg | None:
        if self.options.claim == "off" or self.deal_limit:
            return Msg("no-claim.off")
        if self.trick or not self.takers:
            return Msg("no-claim.no-trick")
        if self.options.claim == "safe" and not self._is_out(seat):
            return Msg("no-claim.short", count=self.options.target)
        return None

    def _is_out(self, seat: int) -> bool:
        return self.totals[seat] + self.side_of(seat).points >= self.options.target

    @verb(confirm=True)
    def on_claim(self, seat: int) -> None:
        true = self._is_out(seat)
        self.table.say(Msg("call.claim"), seat)
        note = Msg("note.true-claim", seat=seat) if true else Msg("note.false-claim", seat=seat)
        self.write(self.new_draft(note).row())
        winners = [self.side_of(seat)] if true else self.highest(list(self.rivals(seat)))
        id = "why.true-claim" if true else "why.false-claim"
        why = Msg(id, seat=seat, total=self.totals[seat], target=self.options.target)
        self.finish((winner for side in winners for winner in side.seats), Verdict(why))
