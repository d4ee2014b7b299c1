"""Chicken: never follow suit, and pick up the pile to gather fours."""

from app.engine import HAND_CARD, Card, Kind, Move, Msg, by_rank, deck, suit, verb
from app.games.matching.piles import restock, shed_fours
from app.games.parts.shedding import FirstOutGame, SheddingOptions

HAND = 5


class ChickenOptions(SheddingOptions):
    seats = range(2, 5)


class Chicken(FirstOutGame[ChickenOptions]):
    id = "chicken"

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)
        self.fours = self.table.zone("fours", Kind.REVIEW)
        self.table.sort(self.hands, by_rank())

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], HAND)
        self.table.draw(self.stock, self.pile)
        self._open_turn(self.turn)

    def _playable(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if not self.pile or suit(card) != suit(self.pile.top)]

    def moves(self, seat: int) -> list[str]:
        return [f"play {card}" for card in self._playable(seat)] + (["take"] if self.pile else [])

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("same-suit", suit=suit(self.pile.top)) if self.pile else Msg("nothing-to-take")

    def prompt(self, seat: int) -> Msg:
        if not self.pile:
            return Msg("prompt.any")
        return Msg("prompt.differ", suit=suit(self.pile.top)) if self._playable(seat) else Msg("prompt.take")

    def captions(self, seat: int) -> dict[str, Msg]:
        return {"take": Msg("take-cards", count=len(self.pile))} if self.pile else {}

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self._end_turn(seat)

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("takes-cards", count=len(self.pile)), seat)
        self.table.move(self.pile.cards, self.pile, self.hands[seat])
        shed_fours(self.table, self.hands[seat], self.fours)
        self._end_turn(seat)

    def _end_turn(self, seat: int) -> None:
        if self.hands[seat]:
            self._open_turn(self.left_of(seat))
        else:
            self.end_with_winners([seat])

    def _open_turn(self, seat: int) -> None:
        self.turn = seat
        restock(self.table, self.pile, self.stock)
        self.table.draw(self.stock, self.hands[seat])
        shed_fours(self.table, self.hands[seat], self.fours)
        if not self.hands[seat]:
            self.end_with_winners([seat])
