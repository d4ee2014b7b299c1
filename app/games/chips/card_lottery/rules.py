"""Card lottery with its usual play-off, in which each lead is beaten, ducked or taken."""

from collections.abc import Iterator

from app.engine import HAND_CARD, Card, Kind, Move, Msg, of_rank, of_suit, rank, suit, verb
from app.games.chips.card_lottery.lottery import Lottery, LotteryOptions
from app.games.chips.card_lottery.tricks import LotteryWithTricks
from app.games.parts.beating import beats


class CardLottery(Lottery):
    @classmethod
    def variant(cls, options: LotteryOptions) -> type[Lottery]:
        return LotteryWithTricks if options.playoff == "tricks" else cls

    def lay_out(self) -> None:
        super().lay_out()
        self.bout = self.table.zone("table", Kind.PAIRS)
        self.answers: list[str] = []  # the verb that met each card led

    def _to_answer(self) -> Card:
        return self.bout.at(len(self.answers))[0]

    def playoff_moves(self, seat: int) -> Iterator[str]:
        hand = self.hands[seat]
        if not self.bout:
            yield from (f"lead {card}" for card in hand)
        elif seat == self.leader:
            yield from (f"lead {card}" for card in of_rank(hand, rank(self.bout.top)))
            yield "done"
        else:
            led = self._to_answer()
            for card in of_suit(hand, suit(led)):
                yield f"beat {card}" if beats(card, led) else f"duck {card}"
            yield "take"

    def playoff_prompt(self, seat: int) -> Msg:
        verbs = {move.partition(" ")[0] for move in self.legal()[seat]}
        if seat != self.leader:
            if "beat" in verbs:
                return Msg("prompt.answer" if "duck" in verbs else "prompt.beat", card=self._to_answer())
            return Msg("prompt.duck" if "duck" in verbs else "prompt.take", card=self._to_answer())
        if not self.bout:
            return Msg("prompt.lead")
        return Msg("prompt.pair" if "lead" in verbs else "prompt.no-pair", rank=rank(self.bout.top))

    def playoff_objection(self, seat: int, move: Move) -> Msg | None:
        if not move.args:
            return None
        if seat == self.leader:
            return Msg("pair-only") if self.bout and move.verb == "lead" else None
        return Msg("answer-in-suit", card=self._to_answer())

    @verb(HAND_CARD, to="table")
    def on_lead(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.bout, slot=len(self.bout))
        if len(self.bout) == 2 or not self.options.pairs:
            self.on_done(seat)

    @verb(idle=True)
    def on_done(self, seat: int) -> None:
        self.turn = self.holders(seat + 1)[0]

    @verb(HAND_CARD, to="table")
    def on_beat(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.bout, slot=len(self.answers))
        self._answered(seat, "beat")

    @verb(HAND_CARD, to="table")
    def on_duck(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.bout, slot=len(self.answers))
        self.table.say(Msg("call.duck"), seat)
        self._answered(seat, "duck")

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("verb.take"), seat)
        self._answered(seat, "take")

    def _answered(self, seat: int, answer: str) -> None:
        self.answers.append(answer)
        if self.bout.at(len(self.answers)):
            return
        answers, self.answers = self.answers, []
        goes_to = {"beat": self.discard, "duck": self.hands[self.leader], "take": self.hands[seat]}
        self.table.rest()
        for slot, given in enumerate(answers):
            self.table.move(self.bout.at(slot), self.bout, goes_to[given])
        self.go_out([self.leader, seat])
        self.leads += 1
        self.give_lead(self.left_of(seat) if "take" in answers else seat)
