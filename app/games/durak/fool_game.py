"""Seats go out as they are rid of their cards, and whoever is left is the fool."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from app.engine import Cell, Disclosure, Item, Msg, Occasion, Row, Shows, Verdict, about, of_suit
from app.games.durak.trump_game import CardShown, TrumpGame
from app.games.parts.beating import height
from app.games.parts.endings import left_with
from app.games.parts.series import SeriesGame, SeriesOptions

FIGURES = ("fools",)


class FoolOptions(SeriesOptions):
    seats = (2, 3, 4, 5, 6)


FoolT = TypeVar("FoolT", bound=FoolOptions)


class FoolGame(TrumpGame[FoolT], SeriesGame[FoolT]):
    lowest_wins = True
    unit = "fools"

    def begin_deal(self, dealer: int) -> None:
        self.gone_out: list[int] = []  # the first out first
        super().begin_deal(dealer)

    def refusal(self, seat: int, move: str) -> Msg:
        return Msg("you-are-out") if seat in self.gone_out and not self.over else super().refusal(seat, move)

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("lowest-trump")

    def side_of(self, seat: int) -> list[int]:
        return next(side for side in self.options.sides(self.players) if seat in side)

    def find_lowest_trump(self) -> int:
        """The seat that shows the lowest trump; if no hand has one, the dealer's left neighbour."""
        trumps = [
            (seat, card)
            for seat in self.deal_order()
            for card in of_suit(self.hands[seat], self.trump_of(seat))
        ]
        if not trumps:
            return self.left_of(self.dealer)
        seat, card = min(trumps, key=lambda held: height(held[1]))
        self.claim_lead(CardShown(seat, card, is_lowest_trump=True), Msg("lowest-trump"))
        return seat

    def claim_lead(self, shown: CardShown, why: Msg) -> None:
        self.table.say(why, shown.seat, cards=[shown.card])
        self.remember(shown)

    def go_out(self, seats: Iterable[int]) -> None:
        """Those of these seats that have no cards leave the deal."""
        for seat in seats:
            if seat in self.in_play and not self.held(seat):
                self.in_play.remove(seat)
                self.gone_out.append(seat)
                self.table.say(Msg("goes-out"), seat)

    def end_with_fool(self, fool: int | None, *notes: Msg) -> None:
        """The fool deals next; after a draw the same seat deals again."""
        self.table.show(self.hands)
        fools = [] if fool is None else self.side_of(fool)
        news = about("is-fool", fools) if fools else Msg("drawn")
        occasion = Occasion("fool", fools, about("verdict.fool", fools)) if fools else None
        cells = [self.cell(seat, is_fool=seat in fools) for seat in self.seats]
        verdict = Verdict(
            notes[0] if notes else self._left_with(fools), occasion.text if occasion else news, occasion
        )
        self.end_deal(
            Row(cells, [*notes, news], occasion),
            dealer=self.dealer if fool is None else fool,
            verdict=verdict if self.unit == "fools" else None,
        )

    def _left_with(self, fools: Sequence[int]) -> Msg:
        if not fools:
            return Msg("why.out-together")
        cards = [card for seat in fools for card in self.hands[seat]]
        return left_with(cards) if cards else Msg("why.defended-last")

    def cell(self, seat: int, *, is_fool: bool) -> Cell:
        return fool_cell(is_fool)


def fool_cell(is_fool: bool) -> Cell:
    items = [Item(Msg("item.fool"), 1)] if is_fool else []
    return Cell(int(is_fool), items, figures={"fools": int(is_fool)})
