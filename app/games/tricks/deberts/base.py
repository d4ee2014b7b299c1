"""From one deal to the next: the row, who deals, and who has won."""

from collections.abc import Iterator, Sequence

from app.engine import Disclosure, Fact, Item, Mark, Msg, Shows, in_units
from app.games.tricks.deberts.facts import CarriedOver
from app.games.tricks.deberts.melds import FOUR_SEVENS, SEVENS
from app.games.tricks.deberts.play import Play
from app.games.tricks.deberts.scoring import BaitAccount, DealResult, compare
from app.games.tricks.deberts.sides import RowDraft, Side

ALL_POINTS = 162  # of the whole deck, with the last trick


class DebertsBase(Play):
    """The scoring that the usual game, the short game and the game with fifty share."""

    unit = "points"

    def lay_out(self) -> None:
        super().lay_out()
        self.account = BaitAccount(self.options, [0] * self.players)

    def begin_deal(self, dealer: int) -> None:
        super().begin_deal(dealer)
        if self.options.four_sevens and self.options.mode != "short":
            holder = next((seat for seat in self.seats if set(SEVENS).issubset(self.hands[seat])), None)
            if holder is not None:
                self.write_four_sevens(holder)

    def write_four_sevens(self, seat: int) -> None:
        self.table.say(Msg("call.four-sevens"), seat, cards=SEVENS)
        self.table.rest()
        draft = RowDraft({side: [] for side in self.sides}, Msg("note.four-sevens", seat=seat))
        draft.add(self.side_of(seat), Msg("item.four-sevens"), FOUR_SEVENS)
        self.write(draft.row())
        self.go_on(self.dealer)

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("call.four-sevens", lambda cards: tuple(cards) == SEVENS)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        if self.account.hanging:
            yield Mark(Msg("hanging", lots=list(self.account.hanging)), style="chips")
        for seat, baits in enumerate(self.account.baits):
            if baits:
                yield Mark(Msg("pencil.bait", count=baits), seat)
        for seat, deals in self.account.trickless.items():
            yield Mark(Msg("pencil.no-tricks", count=deals), seat)
        yield from self.points_so_far()

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        trickless = tuple(self.account.trickless[seat] for seat in self.seats)
        yield CarriedOver(tuple(self.account.baits), tuple(self.account.hanging), trickless)

    def points_so_far(self) -> Iterator[Mark]:
        for side in self.sides:
            if count := side.points:
                text = Msg("pair-points", count=count) if side.seats[1:] else Msg("points", count=count)
                yield from (Mark(text, seat, of_side=True) for seat in side.seats)
        if self.takers and not self.over and (need := self._makers_need()):
            yield Mark(need)

    def _makers_need(self) -> Msg | None:
        """With cards left in the deck, the deal's total is a secret: only the maker's arrears are known."""
        maker = self.side_of(self.maker)
        if self.players == 4 and len(self.sides) == 2:
            at_stake = ALL_POINTS + sum(side.melds for side in self.sides)
            count = at_stake // 2 + 1 - maker.card_points - maker.melds
            return Msg("need.to-make", seat=self.maker, count=count) if count > 0 else None
        count = max(side.points for side in self.sides if side is not maker) + 1 - maker.points
        return Msg("need.to-lead", seat=self.maker, count=count) if count > 0 else None

    def goal(self) -> Msg:
        return Msg("goal.to", count=self.options.target)

    def reason(self) -> Msg:
        target, total = self.options.target, self.totals[self.winners[0]]
        rival = max(self.totals[seat] for seat in self.seats if seat not in self.winners)
        if rival < target:
            return Msg("why.reached", target=target, score=in_units(self.unit, total))
        if self.options.both_out == "higher" or all(self.totals[taker] < target for taker in self.takers):
            return Msg("why.higher-total", target=target, total=total, rival=rival)
        # The very last trick may have gone to a third side, which is not out.
        id = "why.last-trick" if self.takers[-1] in self.winners else "why.later-trick"
        return Msg(id, target=target, total=total, rival=rival)

    def total_of(self, side: Side) -> int:
        return self.totals[side.seats[0]]

    def itemise(self, side: Side) -> list[Item]:
        return side.items()

    def new_draft(self, *notes: Msg, itemised: bool = True) -> RowDraft:
        items = {side: self.itemise(side) if itemised else [] for side in self.sides}
        draft = RowDraft(items, Msg("note.maker", seat=self.maker, suit=self.ranking.trump), *notes)
        side = self.side_of(self.maker)
        draft.roles[side] = Msg(
            "role.partner" if side.seats[1:] else "maker", seat=self.maker, suit=self.ranking.trump
        )
        return draft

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
        self.go_on(winner if self.options.next_dealer == "winner" else self.left_of(self.dealer))

    def go_on(self, dealer: int) -> None:
        """Deal again, unless the last row has decided the match. Under an event's limit no row does."""
        if not self.deal_limit and self.is_decided():
            self.finish(seat for side in self.sides_out() for seat in side.seats)
        else:
            self.next_deal(dealer)

    def is_decided(self) -> bool:
        return len(self.sides_out()) == 1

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
