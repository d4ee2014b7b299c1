"""Cross Durak: the hands are built in sequence, and then played as on the road."""

from app.engine import EVERYONE, Card, Kind, Msg, Zone, rank, suit
from app.engine.cards.pack import ranks_of
from app.games.durak.circle import CircleGame
from app.games.durak.pile_game import PileOptions
from app.games.parts.beating import height


class Cross(CircleGame[PileOptions]):
    id = "durak-cross"
    stock_kind = Kind.STOCK

    def lay_out(self) -> None:
        self.centre = self.table.zone("centre", Kind.PILE)
        self.built = self.table.seat_zones("built", Kind.PILE, EVERYONE)
        super().lay_out()

    def deal(self) -> None:
        self._build_hands()
        self.set_trump("D")
        self.give_lead(self.find_lowest_trump())

    def _build_hands(self) -> None:
        self.table.deal(self.stock, [self.built[seat] for seat in self.deal_order()], 1)
        self.draw(self.centre)
        seat = max(self.deal_order(), key=lambda seat: height(self.built[seat].top))
        self._build_turn(seat)
        while self.stock:
            seat = self.left_of(seat)
            self._build_turn(seat)
        self.table.say(Msg("call.takes-centre"), seat)
        self.table.move(self.centre.cards, self.centre, self.built[seat])
        self.table.rest()
        for built, hand in zip(self.built, self.hands, strict=True):
            self.table.move(built.cards, built, hand)

    def _build_turn(self, seat: int) -> None:
        own = self.built[seat]
        while self.stock:
            while len(own) > 1 and (target := self._target(own.top, seat)):
                self.table.draw(own, target)
            target = self._target(self.stock.top, seat)
            self.draw(target or own)
            if not target:
                return

    def _target(self, card: Card, seat: int) -> Zone | None:
        """The first pile, the seat's own apart, whose top card is one rank below this one."""
        ranks = ranks_of(self.options.deck)
        below = ranks[ranks.index(rank(card)) - 1]  # the ace comes before the lowest rank
        piles = [self.centre, *(self.built[other] for other in self.clockwise(seat)[1:])]
        return next((pile for pile in piles if rank(pile.top) == below), None)

    def may_beat(self, card: Card) -> bool:
        return super().may_beat(card) and (suit(self.top) != "C" or suit(card) == "C")

    def what_beats(self) -> Msg:
        return Msg("no-beat.club") if suit(self.top) == "C" else super().what_beats()

    def led(self, seat: int) -> None:
        self.laid = 1
        super().led(seat)

    def answered(self, seat: int, *, took: bool) -> None:
        self.laid += not took
        super().answered(seat, took=took)

    def cards_counted(self) -> int:
        return self.laid
