"""Chukhny: cover the top card with the very next rank, drawing until you can."""

from app.engine import HAND_CARD, NOBODY, Card, Kind, Mark, Move, Msg, by_rank, deck, of_rank, rank, verb
from app.engine.cards.pack import ranks_of
from app.games.matching.crowd import CrowdOptions
from app.games.parts.ranks import step
from app.games.parts.shedding import SheddingGame

FRUITLESS_TAKES = 30


class ChukhnyOptions(CrowdOptions):
    seats = range(2, 16)
    most_seats_for_36 = 8


class Chukhny(SheddingGame[ChukhnyOptions]):
    id = "chukhny"

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)
        self.discard = self.table.zone("discard", Kind.ASIDE, NOBODY)
        self.table.sort(self.hands, by_rank())

    def deal(self) -> None:
        self.table.draw(self.stock, self.pile)
        self.takes = 0  # since a card was last covered

    @property
    def wanted(self) -> str:
        return step(rank(self.pile.top), ranks=ranks_of(self.options.deck))

    def _playable(self, seat: int) -> list[Card]:
        return of_rank(self.hands[seat], self.wanted) if self.pile else list(self.hands[seat])

    def moves(self, seat: int) -> list[str]:
        return [f"play {card}" for card in self._playable(seat)] or ["draw" if self.stock else "take"]

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "play":
            return Msg("covers-only", rank=self.wanted) if self.pile else None
        if self._playable(seat):
            return Msg("must-play")
        return Msg("must-draw") if self.stock else Msg("stock-empty")

    def prompt(self, seat: int) -> Msg:
        if not self.pile:
            return Msg("prompt.any")
        if self._playable(seat):
            return Msg("prompt.cover", rank=self.wanted)
        return Msg("prompt.seek", rank=self.wanted) if self.stock else Msg("prompt.take")

    def marks(self) -> list[Mark]:
        wanted = [Mark(Msg("wanted", rank=self.wanted), zone=self.pile, style="accent")] if self.pile else []
        return super().marks() + wanted

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        if self.pile:
            self.takes = 0
        self.table.move(card, self.hands[seat], self.pile)
        self._go_on(self.left_of(seat))

    @verb(tap="stock", routine=True)
    def on_draw(self, seat: int) -> None:
        self.table.draw(self.stock, self.hands[seat])
        self._go_on(seat)

    @verb(tap="pile", routine=True)
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("verb.take"), seat)
        self.table.draw(self.pile, self.hands[seat])
        self.table.move(self.pile.cards, self.pile, self.discard)
        self.takes += 1
        if self.takes >= FRUITLESS_TAKES and len(self.in_play) > 2:
            self.stop_deal()
        else:
            self._go_on(self.left_of(seat))

    def _go_on(self, seat: int) -> None:
        """Let out whoever is out, and give the turn to this seat or the next one still in."""
        if not self.stock:
            self.in_play = {each for each in self.in_play if self.hands[each]}
        self.turn = seat if seat in self.in_play else self.next_seat(seat)
        if len(self.in_play) == 1:
            self.end_with_loser(self.turn)
