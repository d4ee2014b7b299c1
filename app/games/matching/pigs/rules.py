"""Pigs: build the pig upward, and load your neighbours' shops downward."""

from app.engine import NOBODY, RANKS, Card, Kind, Mark, Move, Msg, Zone, deck, of_rank, rank
from app.engine.cards.pack import ranks_of
from app.games.matching.crowd import CrowdOptions
from app.games.matching.shops import CENTRE, ShopGame
from app.games.parts.ranks import step
from app.games.parts.shedding import FirstOutGame


class PigsOptions(CrowdOptions):
    seats = range(2, 11)
    most_seats_for_36 = 6


class Pigs(ShopGame[PigsOptions], FirstOutGame[PigsOptions]):
    id = "pigs"
    stock_kind = Kind.RING

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def aim(self) -> Msg:
        return Msg("goal.aim")

    def lay_out(self) -> None:
        super().lay_out()
        self.discard = self.table.zone("discard", Kind.ASIDE, NOBODY)

    def deal(self) -> None:
        self.table.move(of_rank(self.stock, self.wanted)[0], self.stock, self.centre)
        self.deal_shops()

    @property
    def wanted(self) -> str:
        """The rank that fits on the pig."""
        return step(rank(self.centre.top)) if self.centre else ranks_of(self.options.deck)[0]

    def _places(self, seat: int) -> list[str]:
        """Where the card in question may go. The pig comes first."""
        source = self.source(seat)
        if not source or rank(source.top) == RANKS[-1]:
            return []
        if rank(source.top) == self.wanted:
            return [CENTRE]
        neighbours = self.shops[self.left_of(seat)], self.shops[self.left_of(seat, -1)]
        return [str(shop.seat) for shop in neighbours if shop and rank(shop.top) == step(rank(source.top))]

    def moves(self, seat: int) -> list[str]:
        places = self._places(seat)
        return self.sendings(places) + ([] if CENTRE in places else [self.fallback()])

    def objection(self, seat: int, move: Move) -> Msg:
        if reason := super().objection(seat, move):
            return reason
        if CENTRE in self._places(seat):
            return Msg("pig-first")
        return Msg("pig-wants", rank=self.wanted) if CENTRE in move.args else Msg("shop-wants")

    def prompt(self, seat: int) -> Msg:
        places = self._places(seat)
        if not places:
            return Msg("prompt.home") if self.turned else Msg("prompt.turn")
        card = self.source(seat).top
        return Msg("prompt.pig", card=card) if CENTRE in places else Msg("prompt.neighbour", card=card)

    def marks(self) -> list[Mark]:
        return [Mark(Msg("pig", rank=self.wanted), zone=self.centre, style="accent")]

    def cards_held(self, seat: int) -> int:
        return sum(rank(card) != "A" for card in self.own_cards(seat))

    def send(self, seat: int, target: Zone) -> None:
        self.table.draw(self.source(seat), target)
        if target is self.centre and rank(target.top) == "K":
            self.table.say(Msg("pig-complete"))
            self.table.rest()
            self.table.move(target.cards, target, self.discard)
        self.card_placed(seat, turn_over=False)

    def card_placed(self, seat: int, *, turn_over: bool) -> None:
        if not self.stock and (winners := [each for each in self.seats if not self.cards_held(each)]):
            self.end_with_winners(winners)
        elif turn_over:
            self.turn = self.left_of(seat)
