"""Gawkers: spot for yourself where a card fits, since the table gives no hints."""

from app.engine import Card, Move, Msg, Zone, deck, rank
from app.games.matching.shops import CENTRE, ShopGame
from app.games.parts.ranks import step
from app.games.parts.shedding import SheddingOptions

LOOK_MILLIS = 5000


def fits(card: Card, top: Card) -> bool:
    return rank(card) == step(rank(top))


class GawkersOptions(SheddingOptions):
    seats = range(2, 5)


class Gawkers(ShopGame[GawkersOptions]):
    id = "gawkers"

    @classmethod
    def is_real_time(cls, options: GawkersOptions) -> bool:
        return True

    def pack(self) -> list[Card]:
        return deck(52)

    def deal(self) -> None:
        self.deal_shops()
        self.table.draw(self.stock, self.centre)

    def moves(self, seat: int) -> list[str]:
        places = [CENTRE, *map(str, sorted(self.in_play - {seat}))] if self.source(seat) else []
        return [*self.sendings(places), self.fallback()]

    def objection(self, seat: int, move: Move) -> Msg:
        return super().objection(seat, move) or Msg("no-such-place" if self.source(seat) else "shop-empty")

    def prompt(self, seat: int) -> Msg:
        if self.turned:
            return Msg("prompt.where", card=self.turned.top)
        return Msg("prompt.look") if self.shops[seat] else Msg("prompt.turn")

    def on_turn(self, seat: int) -> None:
        super().on_turn(seat)
        self.open_moment(LOOK_MILLIS, reaction=1200)

    def on_time(self) -> None:
        self.table.say(Msg("too-slow"), self.turn)
        self.on_home(self.turn)

    def send(self, seat: int, target: Zone) -> None:
        source = self.source(seat)
        if target and fits(source.top, target.top):
            self.table.draw(source, target)
            self.card_placed(seat, turn_over=False)
        else:
            self.table.say(Msg("gawk"), seat)
            self.on_home(seat)

    def card_placed(self, seat: int, *, turn_over: bool) -> None:
        if self.moment:
            self.close_moment()
        if not self.stock:
            self.in_play = {each for each in self.in_play if self.cards_held(each)}
        if len(self.in_play) <= 1:
            self.end_with_loser(min(self.in_play, default=None))
        elif turn_over or seat not in self.in_play:
            self.turn = self.next_seat(seat)
