"""From one deal to the next: the row, who deals, and who has won."""

from collections.abc import Iterator, Sequence

from app.engine import Fact, Item, Mark, Msg
from app.games.tricks.deberts.facts import CarriedOver
from app.games.tricks.deberts.play import Play
from app.games.tricks.deberts.scoring import BaitAccount, DealResult, compare
from app.games.tricks.deberts.sides import RowDraft, Side


class DebertsBase(Play):
    """The scoring that the usual game, the short game and the game with fifty share."""

    def lay_out(self) -> None:
        super().lay_out()
        self.account = BaitAccount(self.options, [0] * self.players)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        if self.account.hanging:
            yield Mark(Msg("hanging", lots=list(self.account.hanging)), style="chips")
        for seat, baits in enumerate(self.account.baits):
            if baits:
                yield Mark(Msg("pencil.bait", count=baits), seat)
        yield from self.points_so_far()

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield CarriedOver(tuple(self.account.baits), tuple(self.account.hanging))

    def points_so_far(self) -> Iterator[Mark]:
        for side in self.sides:
            if count := side.points:
                text = Msg("pair-points", count=count) if side.seats[1:] else Msg("points", count=count)
                yield from (Mark(text, seat) for seat in side.seats)

    def total_of(self, side: Side) -> int:
        return self.totals[side.seats[0]]

    def itemise(self, side: Side) -> list[Item]:
        return side.items()

    def new_draft(self, *notes: Msg, itemised: bool = True) -> RowDraft:
        items = {side: self.itemise(side) if itemised else [] for side in self.sides}
        return RowDraft(items, Msg("note.maker", seat=self.maker, suit=self.ranking.trump), *notes)

    @property
    def level_is_bait(self) -> bool:
        return self.options.hanging == "none"

    def score(self, outcome: DealResult, draft: RowDraft) -> None:
        self.account.score(outcome, draft)

    def played_out(self) -> None:
        defenders, draft = self.rivals(self.maker), self.new_draft()
        outcome = compare(self.side_of(self.maker), list(defenders), level_is_bait=self.level_is_bait)
        self.account.record(outcome, draft)
        self.score(outcome, draft)
        self.close_deal(draft, defenders[outcome.defenders[0]] if outcome.result == "bait" else self.maker)

    def close_deal(self, draft: RowDraft, winner: int) -> None:
        """Write the row, and end the match or go on. The deal's winner usually deals next."""
        self.write(draft.row())
        if len(ahead := self.sides_out()) == 1:
            self.finish(ahead[0].seats)
        else:
            self.begin_deal(winner if self.options.next_dealer == "winner" else self.left_of(self.dealer))

    def sides_out(self) -> list[Side]:
        """Who has the best right to the match after this row. If several are level, it goes on."""
        out = [side for side in self.sides if self.total_of(side) >= self.options.target]
        if self.options.both_out == "last-trick":
            for taker in reversed(self.takers):
                if self.side_of(taker) in out:
                    return [self.side_of(taker)]
        return self.highest(out)

    def highest(self, sides: Sequence[Side]) -> list[Side]:
        best = max(map(self.total_of, sides), default=0)
        return [side for side in sides if self.total_of(side) == best]
