"""The play-off in tricks."""

from app.engine import HAND_CARD, Card, Kind, Move, Msg, of_suit, suit, verb
from app.games.chips.card_lottery.lottery import FINES, Lottery
from app.games.parts.beating import height


class LotteryWithTricks(Lottery):
    def lay_out(self) -> None:
        super().lay_out()
        self.trick = self.table.zone("trick", Kind.TRICK)

    def _opening_card(self, seat: int) -> Card:
        """The lowest card of the seat's dearest suit."""
        return min(self.hands[seat], key=lambda card: (-FINES[suit(card)], height(card)))

    def _following(self, seat: int) -> list[Card]:
        return of_suit(self.hands[seat], suit(self.trick.top))

    def playoff_moves(self, seat: int) -> list[str]:
        if self.trick:
            return [f"play {card}" for card in self._following(seat)] or ["pass"]
        return [f"play {card}" for card in (self.hands[seat] if self.leads else [self._opening_card(seat)])]

    def playoff_prompt(self, seat: int) -> Msg:
        if not self.trick:
            return Msg("prompt.lead") if self.leads else Msg("prompt.open", card=self._opening_card(seat))
        led = suit(self.trick.top)
        return Msg("prompt.follow", suit=led) if self._following(seat) else Msg("prompt.pass", suit=led)

    def playoff_objection(self, seat: int, move: Move) -> Msg | None:
        if self.trick:
            return Msg("follow-or-pass", suit=suit(self.trick.top))
        return None if self.leads else Msg("must-open", card=self._opening_card(seat))

    @verb(HAND_CARD, to="trick")
    def on_play(self, seat: int, card: Card) -> None:
        if not self.trick:
            self.to_answer = self.holders(seat)[1:]
        self.table.move(card, self.hands[seat], self.trick, slot=seat)
        self.go_out([seat])
        self._next_to_answer()

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("verb.pass"), seat)
        self._next_to_answer()

    def _next_to_answer(self) -> None:
        if self.to_answer:
            self.turn = self.to_answer.pop(0)
            return
        taker = max(self.trick.spots, key=lambda spot: height(spot.card)).slot
        assert taker is not None
        self.table.rest()
        self.table.note(Msg("takes-trick", seat=taker), cards=self.trick.cards)
        self.table.move(self.trick.cards, self.trick, self.discard)
        self.leads += 1
        self.give_lead(taker)
