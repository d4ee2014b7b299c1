"""Nine: lay out the four suits in rows, outward from the nines."""

from collections.abc import Iterator

from app.engine import HAND_CARD, Card, Disclosure, Kind, Mentions, Move, Msg, by_suit, deck, rank, suit, verb
from app.engine.cards.pack import ranks_of
from app.games.parts.shedding import FirstOutGame, SheddingOptions

ROW = ranks_of(36)
ROWS = "CDSH"  # colours in turn, as in a hand
NINE = ROW.index("9")
OPENER = "9C"


def inward(card: Card) -> Card | None:
    """The card that must be on the table before this one: its neighbour on the nine's side."""
    place = ROW.index(rank(card))
    return None if place == NINE else ROW[place + 1 if place < NINE else place - 1] + suit(card)


class NineOptions(SheddingOptions):
    seats = range(3, 7)


class Nine(FirstOutGame[NineOptions]):
    id = "nine"
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.rows = self.table.zone("rows", Kind.GRID, columns=len(ROW), size=len(ROW) * len(ROWS))
        self.table.sort(self.hands, by_suit())

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()])
        self.turn = next(seat for seat in self.seats if OPENER in self.hands[seat])

    def _playable(self, seat: int) -> list[Card]:
        if not self.rows:
            return [OPENER]
        return [card for card in self.hands[seat] if rank(card) == "9" or inward(card) in self.rows]

    def moves(self, seat: int) -> list[str]:
        return [f"play {card}" for card in self._playable(seat)] or ["pass"]

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.rows:
            return Msg("must-open")
        if move.verb == "pass":
            return Msg("must-play")
        awaited = inward(move.args[0])
        return Msg("comes-after", card=awaited) if awaited else None

    def prompt(self, seat: int) -> Msg:
        if not self.rows:
            return Msg("prompt.open")
        return Msg("prompt.extend") if self._playable(seat) else Msg("prompt.pass")

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Mentions("comes-after")

    @verb(HAND_CARD, to="rows")
    def on_play(self, seat: int, card: Card) -> None:
        slot = ROWS.index(suit(card)) * len(ROW) + ROW.index(rank(card))
        self.table.move(card, self.hands[seat], self.rows, slot=slot)
        self.turn = self.left_of(seat)
        if not self.hands[seat]:
            self.end_with_winners([seat])

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("passes"), seat)
        self.turn = self.left_of(seat)
