"""Polish Durak: no hands are dealt; attack and defend straight from the stock."""

from collections.abc import Collection, Sequence

from app.engine import Card, Move, Msg, Row, Verdict, suit, verb
from app.games.durak.pile_game import MOST_TAKES, PileGame, PileOptions
from app.games.parts.endings import losses, stopped

TAKEN = 3


class Polish(PileGame[PileOptions]):
    id = "durak-polish"
    unit = "losses"

    def deal(self) -> None:
        self.draw(self.pile)
        self.set_trump(suit(self.top))

    def cardless_moves(self) -> Sequence[str]:
        return ("flip",) if self.stock else super().cardless_moves()

    def cards_taken(self) -> Sequence[Card]:
        return self.pile.cards[-TAKEN:]

    def prompt(self, seat: int) -> Msg:
        if not self.stock:
            return super().prompt(seat)
        has_choice = len(self.legal()[seat]) > 1
        if self.leading:
            return Msg("prompt.lead-or-flip") if has_choice else Msg("prompt.flip")
        return Msg("prompt.beat-or-flip" if has_choice else "prompt.must-flip", card=self.top)

    def aim(self) -> Msg:
        return Msg("goal.first-out")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "flip":
            return Msg("stock-is-gone")
        if move.verb == "take" and self.stock:
            return Msg("no-take-yet")
        return super().objection(seat, move)

    @verb(tap="stock")
    def on_flip(self, seat: int) -> None:
        fails = not self.leading and not self.may_beat(self.stock.top)
        self.draw(self.pile)
        if fails:
            self.table.rest()
            self.pick_up(seat, self.pile.cards[-2:])
        if self.leading:
            self.led(seat)
        else:
            self.give_lead(seat)

    def answered(self, seat: int, *, took: bool) -> None:
        if not took:
            self.give_lead(seat)
        elif self.pile:
            self.give_answer(self.left_of(seat))
        else:
            self.give_lead(self.left_of(seat))

    def after_move(self) -> None:
        rid = [seat for seat in self.seats if not self.hands[seat]]
        if rid and not self.stock:
            self._score(rid, Msg("wins-deal", seats=rid), Msg("why.first-out"))
        elif self.takes >= MOST_TAKES:
            self._score(self.seats, Msg("stopped"), stopped(Msg("why.nobody-out")))

    def _score(self, spared: Collection[int], note: Msg, why: Msg) -> None:
        self.table.show(self.hands)
        self.end_deal(
            Row(losses(set(self.seats).difference(spared), self.players), [note]), verdict=Verdict(why)
        )
