"""Little Hut: pull cards until the hut falls on somebody, then beat and pile with no trumps."""

from collections.abc import Iterable

from app.engine import NOBODY, Arg, Card, Cell, Item, Kind, Move, Msg, Row, Verdict, of_rank, rank, verb
from app.games.beating.pile import PileGame
from app.games.parts.endings import stopped
from app.games.parts.ranks import pips
from app.games.parts.shedding import SheddingOptions

HUT = 5
TAKEN = 3
PULL_MILLIS = 4000


def value(cards: Iterable[Card]) -> int:
    return sum(map(pips, cards))


class ShalashikOptions(SheddingOptions):
    seats = range(2, 7)


class Shalashik(PileGame[ShalashikOptions]):
    id = "shalashik"
    lowest_wins = False
    unit = "points"
    stock_kind = Kind.ASIDE

    @classmethod
    def is_real_time(cls, options: ShalashikOptions) -> bool:
        return True

    def lay_out(self) -> None:
        self.hut = self.table.zone("hut", Kind.HOUSE, NOBODY)
        self.heap = self.table.zone("heap", Kind.RING, NOBODY)
        super().lay_out()

    def deal(self) -> None:
        self.pulls = 0
        self.set_trump(None)
        self.table.draw(self.stock, self.hut, HUT)
        self.table.draw(self.stock, self.heap, len(self.stock))

    def moves(self, seat: int) -> Iterable[str]:
        return [f"pull {position}" for position in range(len(self.heap))] if self.hut else super().moves(seat)

    @verb(Arg.position("heap"), to="hand")
    def on_pull(self, seat: int, position: int) -> None:
        self.close_moment()
        self.table.move_at([position], self.heap, self.hands[seat])
        self.pulls += 1
        roof = self.hut.cards[-1]
        if self.pulls > self.players and not of_rank(self.heap, rank(roof)):
            self._collapse(Msg("falls", seat=seat))
            return
        self.turn = self.left_of(seat)
        if self.pulls >= self.players:
            self.open_moment(PULL_MILLIS)

    def on_time(self) -> None:
        self._collapse(Msg("falls-late", seat=self.turn))

    def _collapse(self, news: Msg) -> None:
        self.table.say(news)
        for zone in (self.hut, self.heap):
            self.table.move(zone.cards, zone, self.hands[self.turn])

    def taken_at_once(self) -> int:
        return TAKEN

    def end_turn(self, seat: int, played: int) -> None:
        if self.hands[seat]:
            super().end_turn(seat, played)
            return
        items = [
            Item(Msg("item.hand", seat=other, cards=list(hand)), value(hand))
            for other, hand in enumerate(self.hands)
            if hand
        ]
        won = Cell(sum(map(value, self.hands)), items)
        self.table.show(self.hands)
        cells = [won if other == seat else Cell(0) for other in self.seats]
        self.end_deal(
            Row(cells, [Msg("wins-deal", seats=[seat])]), verdict=Verdict(Msg("why.out", count=won.score))
        )

    def stop_deal(self) -> None:
        self.table.show(self.hands)
        self.end_deal(
            Row.of([0] * self.players, Msg("stopped")), verdict=Verdict(stopped(Msg("why.nobody-out")))
        )

    def aim(self) -> Msg:
        return Msg("goal.first-out")

    def prompt(self, seat: int) -> Msg:
        if self.hut:
            return Msg("prompt.pull-in-time") if self.moment else Msg("prompt.pull")
        return super().prompt(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        return Msg("pull-a-card") if self.hut else super().objection(seat, move)
