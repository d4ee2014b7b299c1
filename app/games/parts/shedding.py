"""Games whose aim is to be rid of one's cards, and whose scores are penalties."""

from abc import abstractmethod
from collections.abc import Collection
from typing import TypeVar

from app.engine import CardGame, Kind, Msg, Options, Row, between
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

    @abstractmethod
    def stop_deal(self) -> None:
        """Score the deal as it stands."""


class SheddingGame(LimitedGame[SheddingT], SeriesGame[SheddingT]):
    """A match of so many deals, each lost by the last seat left with cards."""

    def cards_held(self, seat: int) -> int:
        """What counts against a seat when a deal is stopped."""
        return len(self.hands[seat])

    def stop_deal(self) -> None:
        """The seat with most cards loses; if several share the most, nobody does."""
        held = [self.cards_held(seat) for seat in self.seats]
        most = seats_with(max(held), held)
        self.end_with_loser(most[0] if len(most) == 1 else None, Msg("stopped"))

    def end_with_loser(self, loser: int | None, *notes: Msg) -> None:
        """The loser scores 1 and deals next."""
        self.table.show(self.hands)
        verdict = Msg("nobody-loses") if loser is None else Msg("loses", seat=loser)
        self.end_deal(Row.of([int(seat == loser) for seat in self.seats], *notes, verdict), dealer=loser)

    def end_with_winners(self, winners: Collection[int], *notes: Msg) -> None:
        """Everyone else scores 1."""
        self.table.show(self.hands)
        verdict = Msg("wins-deal", seats=sorted(winners))
        self.end_deal(Row.of([int(seat not in winners) for seat in self.seats], *notes, verdict))


class FirstOutGame(SheddingGame[SheddingT]):
    """Each deal is won by the first seat to be rid of its cards."""

    def stop_deal(self) -> None:
        held = [self.cards_held(seat) for seat in self.seats]
        self.end_with_winners(seats_with(min(held), held), Msg("stopped"))
