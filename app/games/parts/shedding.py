"""Games whose aim is to be rid of one's cards, and whose scores are penalties."""

from abc import abstractmethod
from collections.abc import Collection
from typing import TypeVar

from app.engine import CardGame, Kind, Msg, Options, Row, Verdict, between
from app.games.parts.endings import left_with, losses, lost_by, stopped
from app.games.parts.seats import seats_with
from app.games.parts.series import SeriesGame, SeriesOptions


class LimitedOptions(Options):
    move_limit: int = between(1, 10000, default=2000)


class SheddingOptions(LimitedOptions, SeriesOptions):
    pass


LimitedT = TypeVar("LimitedT", bound=LimitedOptions)
SheddingT = TypeVar("SheddingT", bound=SheddingOptions)


class LimitedGame(CardGame[LimitedT]):
    """Cards can go round for ever, so a deal is stopped after so many moves."""

    lowest_wins = True

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)

    def begin_deal(self, dealer: int) -> None:
        self.moves_made = 0
        super().begin_deal(dealer)

    def after_move(self) -> None:
        self.moves_made += 1
        if self.moves_made >= self.options.move_limit:
            self.stop_deal()

    def stop_rule(self) -> Msg:
        return Msg("stop.moves", count=self.options.move_limit)

    @abstractmethod
    def stop_deal(self) -> None:
        """Score the deal as it stands."""


class SheddingGame(LimitedGame[SheddingT], SeriesGame[SheddingT]):
    """A match of so many deals, each lost by the last seat left with cards."""

    unit = "losses"

    def aim(self) -> Msg:
        return Msg("goal.not-last")

    def cards_held(self, seat: int) -> int:
        """What counts against a seat when a deal is stopped."""
        return len(self.hands[seat])

    def why_lost(self, seat: int) -> Msg:
        return left_with(self.hands[seat].cards)

    def stop_deal(self) -> None:
        """The seat with most cards loses; if several share the most, nobody does."""
        held = [self.cards_held(seat) for seat in self.seats]
        most = seats_with(max(held), held)
        if len(most) == 1:
            self.end_with_loser(most[0], limit=Msg("why.most-cards", count=max(held)))
        else:
            self.end_with_loser(None, limit=Msg("why.most-is-shared"))

    def end_with_loser(self, loser: int | None, *, limit: Msg | None = None) -> None:
        """The loser scores 1 and deals next. `limit` says what decided a deal that was stopped."""
        self.table.show(self.hands)
        notes, why = ([Msg("stopped")], stopped(limit)) if limit else ([], None)
        if loser is None:
            row = Row(losses((), self.players), [*notes, Msg("nobody-loses")])
            self.end_deal(row, verdict=Verdict(why or Msg("why.out-together")))
            return
        occasion = lost_by([loser])
        row = Row(losses([loser], self.players), [*notes, Msg("loses", seat=loser)], occasion)
        self.end_deal(
            row, dealer=loser, verdict=Verdict(why or self.why_lost(loser), occasion.text, occasion)
        )

    def end_with_winners(self, winners: Collection[int], *, limit: Msg | None = None) -> None:
        """Everyone else scores 1."""
        self.table.show(self.hands)
        notes, why = ([Msg("stopped")], stopped(limit)) if limit else ([], Msg("why.first-out"))
        cells = losses(set(self.seats).difference(winners), self.players)
        self.end_deal(Row(cells, [*notes, Msg("wins-deal", seats=sorted(winners))]), verdict=Verdict(why))


class FirstOutGame(SheddingGame[SheddingT]):
    """Each deal is won by the first seat to be rid of its cards."""

    def aim(self) -> Msg:
        return Msg("goal.first-out")

    def stop_deal(self) -> None:
        held = [self.cards_held(seat) for seat in self.seats]
        self.end_with_winners(seats_with(min(held), held), limit=Msg("why.fewest-cards", count=min(held)))
