"""The relatives in which one seat moves at a time, and each card beats the top one of a pile."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal, TypeVar

from app.engine import HAND_CARD, NOBODY, Arg, Card, Kind, Move, Msg, deck, verb
from app.games.durak.fool_game import FoolGame, FoolOptions
from app.games.durak.trump_game import why_weaker
from app.games.parts.beating import beats

MOST_TAKES = 300


class PileOptions(FoolOptions):
    deck: Literal[36, 52] = 36


PileT = TypeVar("PileT", bound=PileOptions)


class PileGame(FoolGame[PileT]):
    pile_kind: ClassVar[Kind] = Kind.PILE

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", self.pile_kind)
        self.discard = self.table.zone("discard", Kind.PILE, NOBODY)

    def begin_deal(self, dealer: int) -> None:
        self.leading = True
        self.takes = 0
        super().begin_deal(dealer)

    def stop_rule(self) -> Msg:
        return Msg("stop.takes", count=MOST_TAKES)

    @property
    def top(self) -> Card:
        return self.pile.cards[-1]

    def may_beat(self, card: Card) -> bool:
        return beats(card, self.top, self.trump)

    def moves(self, seat: int) -> Iterator[str]:
        if self.leading:
            yield from (f"play {card}" for card in self.hands[seat])
        else:
            yield from (f"beat {self.top} {card}" for card in self.hands[seat] if self.may_beat(card))
        yield from self.cardless_moves()

    def cardless_moves(self) -> Sequence[str]:
        return () if self.leading else ("take",)

    def cards_taken(self) -> Sequence[Card]:
        return self.pile.cards

    def prompt(self, seat: int) -> Msg:
        if self.leading:
            return Msg("prompt.lead")
        can_beat = any(map(self.may_beat, self.hands[seat]))
        id = "prompt.beat-or-take" if can_beat else "prompt.must-take"
        return Msg(id, card=self.top, count=len(self.cards_taken()))

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.leading:
            return Msg("lead-first")
        if move.verb == "beat" and move.args[0] == self.top:
            return self.what_beats()
        return Msg("answer-top", card=self.top)

    def what_beats(self) -> Msg:
        return why_weaker(self.top, self.trump)

    def why_not(self, seat: int, card: Card) -> Msg:
        return self.refusal(seat, f"play {card}" if self.leading else f"beat {self.top} {card}")

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self.led(seat)

    @verb(Arg.card("pile"), HAND_CARD, to="pile")
    def on_beat(self, seat: int, top: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self.answered(seat, took=False)

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("call.take"), seat)
        self.pick_up(seat, self.cards_taken())
        self.takes += 1
        self.answered(seat, took=True)

    def led(self, seat: int) -> None:
        self.leader = seat
        self.give_answer(self.next_seat(seat))

    def answered(self, seat: int, *, took: bool) -> None:
        """Seats with no cards go out. Whoever beat leads next; whoever took is passed over."""
        self.go_out([self.leader, seat])
        if self.in_play:
            self.give_lead(seat if seat in self.in_play and not took else self.next_seat(seat))

    def after_move(self) -> None:
        if len(self.in_play) <= 1:
            self.end_with_fool(min(self.in_play, default=None))
        elif self.takes >= MOST_TAKES:
            self.end_with_fool(None, Msg("stopped"))

    def give_lead(self, seat: int) -> None:
        self.turn, self.leading = seat, True

    def give_answer(self, seat: int) -> None:
        self.turn, self.leading = seat, False

    def pick_up(self, seat: int, cards: Sequence[Card]) -> None:
        self.table.note(Msg("log.picks-up", seat=seat, count=len(cards)))
        self.table.move(cards, self.pile, self.hands[seat])

    def discard_pile(self) -> None:
        self.table.rest()
        self.table.move(self.pile.cards, self.pile, self.discard)

    def deal_all(self) -> None:
        last = self.stock.cards[-1]
        self.deal_hands()
        self.show_trump(last)
