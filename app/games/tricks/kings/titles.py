"""The race for the four titles: the opening round, and the reigns played under its titles."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine import Card, Cell, Item, Mark, Msg, Row, deck
from app.games.tricks.following import Limit
from app.games.tricks.kings.options import KingsOptions
from app.games.tricks.race import TrickRace

TITLES = (Msg("title.king"), Msg("title.prince"), Msg("title.soldier"), Msg("title.peasant"))
TITLE_POINTS = (3, 2, 1, 0)
GOALS = {"10-9-8": (10, 9, 8), "9-9-9": (9, 9, 9)}
HAND = 9


class TitleRace(TrickRace[KingsOptions]):
    unit = "points"

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.standing: list[int] = []  # the seats by the titles of the round before; none in the opening

    def begin_round(self) -> None:
        super().begin_round()
        self.titled: list[int] = []  # the seats by the titles of this round
        self.arrivals = list(self.seats)  # in the order in which they reached their present counts

    @property
    def tricks_wanted(self) -> int:
        """The tricks needed for the best title still free."""
        goals = GOALS["9-9-9" if self.standing else self.options.goals]
        return goals[min(len(self.titled), len(goals) - 1)]

    def precedence(self) -> list[int]:
        """The seats in play, from the highest standing title down."""
        return [seat for seat in self.standing if seat in self.in_play]

    def deal_order(self) -> list[int]:
        if not self.standing:
            return super().deal_order()
        return self.standing if self.options.patrons else self.precedence()

    def deal(self) -> None:
        self.deal_with_trump(HAND, show_last=len(self.deal_order()) == self.players)

    def next_in_play(self, seat: int) -> int:
        order = self.precedence()
        if seat not in order:
            return super().next_in_play(seat)
        return order[(order.index(seat) + 1) % len(order)]

    def limits(self, seat: int) -> Iterable[Limit]:
        if self.trick or len(self.takers) >= self.options.trump_leads:
            return super().limits(seat)
        why = Msg("must-lead-trump", count=self.options.trump_leads)
        return [Limit(self.ranking.trumps(self.hands[seat]), why, Msg("prompt.lead-trump"))]

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        for title, seat in zip(TITLES, self.standing, strict=False):
            yield Mark(title, seat)
        for title, seat in zip(TITLES, self.titled, strict=False):
            yield Mark(Msg("new-title", title=title), seat, style="accent")
        yield from self.progress(self.tricks_wanted)

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        self.tricks[taker] += 1
        self.arrivals.remove(taker)
        self.arrivals.append(taker)
        self._give_titles()
        if len(self.in_play) == 1:
            self._end_round()
        elif not self.hands[self.turn]:
            self.next_deal(self._next_dealer())
        elif self.standing:
            self.turn = self.precedence()[0]

    def _give_titles(self) -> None:
        by_count = False
        while len(self.in_play) > 1:
            racing = [seat for seat in self.arrivals if seat in self.in_play]
            first, second, *_ = sorted(racing, key=lambda seat: -self.tricks[seat])
            if self.tricks[first] < self.tricks_wanted and not (
                by_count and self.tricks[first] > self.tricks[second]
            ):
                return
            self._give_title(first)
            self.leave(first)
            by_count = self.options.by_count and not self.standing
        self._give_title(*self.in_play)

    def _give_title(self, seat: int) -> None:
        self.table.say(Msg("wins-title", title=TITLES[len(self.titled)]), seat)
        self.titled.append(seat)

    def _next_dealer(self) -> int:
        order = self.deal_order()
        if self.standing:
            return order[-1]
        return order[0] if self.options.next_dealer == "left" else max(order, key=self.tricks.__getitem__)

    def _end_round(self) -> None:
        self.table.rest()
        name = Msg("reign", count=len(self.sheet)) if self.standing else Msg("opening")
        self.write(Row([self._cell(seat) for seat in self.seats], [name]))
        if len(self.sheet) > self.options.reigns:
            self.finish([max(self.titled, key=self.totals.__getitem__)])
            return
        self.standing = self.titled
        self.begin_round()
        self.next_deal(self._next_dealer())

    def goal(self) -> Msg:
        if not self.sheet:
            return Msg("goal.opening")
        return Msg("goal.reign", number=len(self.sheet), last=self.options.reigns)

    def reason(self) -> Msg:
        best = max(self.totals)
        return Msg("why.titles" if self.totals.count(best) == 1 else "why.last-title", count=best)

    def _cell(self, seat: int) -> Cell:
        place = self.titled.index(seat)
        items = [Item(Msg("tricks", count=self.tricks[seat])), Item(TITLES[place], TITLE_POINTS[place])]
        return Cell(TITLE_POINTS[place], items, figures={"crowns": int(place == 0)})
