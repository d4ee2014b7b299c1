"""The smallest game that uses most of the engine: lay your two cards, or bet."""

from typing import Literal

from app.engine import HAND_CARD, Arg, CardGame, Kind, Mark, Msg, Options, Row, between, deck, only, verb
from app.engine.rulebook import Rulebook


class ToyOptions(Options):
    seats = (2, 3)
    presets = {"usual": {}, "long": {"deals": 3, "size": 24}}  # noqa: RUF012

    deals: int = between(1, 9, default=1)
    size: Literal[20, 24] = 20
    open: bool = False

    def objection(self, players):
        return Msg("open-is-for-two") if self.open and players > 2 else None


class Toy(CardGame[ToyOptions]):
    id = "toy"

    def pack(self):
        return deck(self.options.size)

    def lay_out(self):
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.pile = self.table.zone("pile", Kind.PILE, depth=1)

    def deal(self):
        self.bets = {}
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], 2)

    def moves(self, seat):
        return [*(f"play {card}" for card in self.hands[seat]), "bet 1", "bet 1 H", "bet 1"]

    def prompt(self, seat):
        return Msg("prompt.lead")

    def marks(self):
        return [Mark(Msg("bet", count=bet), seat, seen_by=only(seat)) for seat, bet in self.bets.items()]

    def is_last_deal(self):
        return len(self.sheet) == self.options.deals

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat, card):
        self.table.move(card, self.hands[seat], self.pile)
        self.turn = self.left_of(seat)
        if not any(self.hands):
            self.end_deal(Row.of([self.bets.get(other, 0) for other in self.seats]))

    @verb(Arg("number"), Arg("suit"), optional=1, confirm=True)
    def on_bet(self, seat, count, suit=None):
        self.bets[seat] = count
        self.open_moment(500)

    def on_time(self):
        self.table.say(Msg("time-is-up"))


TOY = Rulebook(rules=Toy, options=ToyOptions)
WHOLE_DEAL = "0 play TC, 1 play JC, 0 play QC, 1 play KC"


def toy(totals=None, **options):
    """Unshuffled, for two: seat 0 holds the ten and queen of clubs, and seat 1 the jack and king."""
    return TOY.start(2, options, list, dealer=1, totals=totals)
