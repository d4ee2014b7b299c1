"""Mau-Mau and Czech Fool: be rid of your hand by matching the top card."""

from collections.abc import Sequence
from enum import Enum, auto

from app.engine import (
    HAND_CARD,
    Arg,
    Card,
    Kind,
    Mark,
    Move,
    Msg,
    Verdict,
    by_suit,
    of_suit,
    once_per_turn,
    rank,
    suit,
    verb,
)
from app.games.matching.mau_mau.fitting import (
    answers,
    call_for,
    fits,
    follows,
    is_open,
    matches_by_rank,
    suits_to_name,
)
from app.games.matching.mau_mau.options import MauOptions
from app.games.matching.mau_mau.score import Finish, score_deal
from app.games.matching.piles import pack_of, restock
from app.games.parts.endings import ended_at
from app.games.parts.shedding import LimitedGame

CALL_MILLIS = 3000
CALL_PENALTY = 2


class Step(Enum):
    """What is wanted of the seat on turn."""

    OPEN = auto()  # the first card of the deal
    PLAY = auto()
    COVER = auto()  # its own English ace
    ANSWER = auto()  # a penalty that can be passed on
    CALL = auto()


class MauMau(LimitedGame[MauOptions]):
    id = "mau-mau"
    unit = "penalties"

    @classmethod
    def is_real_time(cls, options: MauOptions) -> bool:
        return options.call != "none"

    def pack(self) -> list[Card]:
        return pack_of(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)
        self.table.sort(self.hands, by_suit())

    def deal(self) -> None:
        start = self.options.start
        if start == "dealer-last":
            # Left in the order dealt until the opening play, so that its last card is known.
            self.table.sort([self.hands[self.dealer]], None)
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], self.options.hand)
        self.named: str | None = None
        self.debt = 0
        self.sevens = 0  # played with no other card between
        self.won: Finish | None = None
        if start == "stock":
            self.table.draw(self.stock, self.pile)
        self._give_turn(
            self.dealer if self._dealer_opens else self.turn, Step.PLAY if self.pile else Step.OPEN
        )

    @property
    def _dealer_opens(self) -> bool:
        return self.options.start in ("dealer-lead", "dealer-last")

    def _give_turn(self, seat: int, step: Step = Step.PLAY) -> None:
        self.turn, self.step, self.drawn = seat, step, False

    # What a seat may do.

    @once_per_turn
    def _playable(self, seat: int) -> Sequence[Card]:
        hand, options = self.hands[seat].cards, self.options
        match self.step:
            case Step.OPEN:
                return hand[-1:] if options.start == "dealer-last" else hand
            case Step.COVER:
                return of_suit(hand, suit(self.pile.top))
            case Step.ANSWER:
                return [card for card in hand if answers(card, self.pile.top, options)]
        return [card for card in hand if fits(card, self.pile.top, self.named, options)]

    def _plays(self, card: Card) -> list[str]:
        suits = suits_to_name(card, self.pile.top if self.pile else None, self.options)
        return [f"play {card} {named}" for named in suits] or [f"play {card}"]

    def _can_draw(self) -> bool:
        once = self.options.draw == "one" or self.step is Step.COVER
        return bool(self.stock or len(self.pile) > 1) and not (once and self.drawn)

    def moves(self, seat: int) -> list[str]:
        if self.step is Step.CALL:
            return ["call"] if self.options.call == "one" else ["call may", "call may-may"]
        plays = [move for card in self._playable(seat) for move in self._plays(card)]
        if self.step is Step.OPEN:
            return plays
        if self.step is Step.ANSWER:
            return [*plays, "take"]
        free = self.options.free_draw
        draws = self._can_draw() and (free or not plays)
        passes = not (plays or draws) or (free and self.drawn)
        return plays + ["draw"] * draws + ["pass"] * passes

    # What a seat is told.

    def _wanted(self) -> Msg:
        top = self.pile.top
        if self.named or self.step is Step.COVER or not matches_by_rank(top, self.options):
            return Msg("wanted.suit", suit=self.named or suit(top))
        return Msg("wanted.either", suit=suit(top), rank=rank(top))

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.step is Step.CALL:
            return Msg("call-first")
        if move.verb == "play" and move.args[0] in self._playable(seat):
            return self._naming_objection(*move.args)
        if self.step is Step.OPEN:
            return Msg("must-open-with-last") if self.options.start == "dealer-last" else Msg("must-play")
        if self.step is Step.ANSWER:
            return Msg("must-answer", rank=rank(self.pile.top))
        if move.verb == "play":
            return Msg("does-not-fit", wanted=self._wanted())
        if move.verb not in ("draw", "pass"):
            return None
        if self._playable(seat) and not (self.options.free_draw and self._can_draw()):
            return Msg("drawn-already") if self.options.free_draw and self.drawn else Msg("must-play")
        if move.verb == "pass":
            return Msg("must-draw")
        return Msg("drawn-already") if self.stock or len(self.pile) > 1 else Msg("stock-empty")

    def _naming_objection(self, card: Card, named: str | None = None) -> Msg:
        if self._plays(card) == [f"play {card}"]:
            return Msg("names-nothing")
        return Msg("name-another-suit") if named else Msg("name-a-suit")

    def prompt(self, seat: int) -> Msg:
        if self.step is Step.CALL:
            return Msg("prompt.call-one") if self.options.call == "one" else Msg("prompt.call-out")
        cards = self._playable(seat)
        if self.step is Step.OPEN:
            return (
                Msg("prompt.last", card=cards[0])
                if self.options.start == "dealer-last"
                else Msg("prompt.any")
            )
        if self.step is Step.ANSWER:
            return Msg("prompt.answer", count=self.debt) if cards else Msg("prompt.take", count=self.debt)
        if not cards:
            return Msg("prompt.draw") if self._can_draw() else Msg("prompt.pass")
        if self.step is Step.COVER:
            return Msg("prompt.cover", suit=suit(self.pile.top))
        if is_open(self.pile.top, self.options) and not self.named:
            return Msg("prompt.any")
        if not any(follows(card, self.pile.top, self.named, self.options) for card in cards):
            return Msg("prompt.only-wild", rank=rank(cards[0]))
        if self.named:
            return Msg("prompt.ordered", suit=self.named)
        return Msg("prompt.match", wanted=self._wanted())

    def captions(self, seat: int) -> dict[str, Msg]:
        if self.step is Step.CALL:
            return {move: _spoken(move) for move in self.moves(seat)}
        return {"take": Msg("take-cards", count=self.debt)} if self.step is Step.ANSWER else {}

    def marks(self) -> list[Mark]:
        texts = [Msg("ordered", suit=self.named)] if self.named else []
        texts += [Msg("debt", count=self.debt)] if self.debt else []
        return [Mark(text, zone=self.pile, style="accent") for text in texts]

    # The moves.

    @verb(HAND_CARD, Arg("suit"), optional=1, to="pile")
    def on_play(self, seat: int, card: Card, named: str | None = None) -> None:
        hand = self.hands[seat]
        self.table.move(card, hand, self.pile)
        if hand.order is None:
            self.table.sort([hand], by_suit())
        self.named = named
        self.sevens = self.sevens + 1 if rank(card) == "7" else 0
        if named:
            self.table.say(Msg("orders", suit=named), seat)
        if self.won:
            self._score(self.won)  # the winner's last card has been answered
        elif len(hand) == {"one": 1, "out": 0}.get(self.options.call):
            self.step = Step.CALL
            self.open_moment(CALL_MILLIS)
        else:
            self._take_effect(seat)

    @verb(tap="stock", routine=True)
    def on_draw(self, seat: int) -> None:
        self._draw(seat, 1)
        self.drawn = True

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("passes"), seat)
        self._give_turn(self.left_of(seat))

    @verb(tap="stock")
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("takes-cards", count=self.debt), seat)
        self._draw(seat, self.debt)
        self.debt = 0
        if self.won:
            self._score(self.won)
        elif self.options.small_skip or rank(self.pile.top) in "QK":
            self._give_turn(self.left_of(seat))
        else:
            self._give_turn(seat)

    @verb(Arg("word"), optional=1)
    def on_call(self, seat: int, *word: str) -> None:
        self.close_moment()
        call = " ".join(["call", *word])
        self.table.say(_spoken(call), seat)
        if call != call_for(self.pile.top, self.options):
            self.table.say(Msg("wrong-call", seat=seat))
            self._draw(seat, CALL_PENALTY)
        self._take_effect(seat)

    def on_time(self) -> None:
        self.table.say(Msg("no-call", seat=self.turn))
        self._draw(self.turn, CALL_PENALTY)
        self._take_effect(self.turn)

    # What follows from them.

    def _draw(self, seat: int, count: int) -> None:
        """What neither the stock nor the pile can supply is forgiven."""
        count -= len(self.table.draw(self.stock, self.hands[seat], count))
        if count:
            restock(self.table, self.pile, self.stock, shuffle=self.options.refill == "shuffle")
            self.table.draw(self.stock, self.hands[seat], count)

    def _take_effect(self, seat: int) -> None:
        card, options, following = self.pile.top, self.options, self.left_of(seat)
        if not self.hands[seat] and not options.is_eight_again(card):
            self.won = Finish(seat, card)
        if options.penalty(card) and (options.last_penalty or not self.won):
            self.debt += (self.sevens in (4, 8) and options.fourth_seven) or options.penalty(card)
            self._give_turn(following, Step.ANSWER)
            if not options.stack:
                self.on_take(following)
        elif self.won:
            self._score(self.won)
        elif options.skips(card):
            self.table.say(Msg("skipped"), following)
            self._give_turn(self.left_of(following))
        elif options.is_english_ace(card):
            self._give_turn(seat, Step.COVER)
        else:
            self._give_turn(seat if options.is_eight_again(card) else following)

    def goal(self) -> Msg:
        target = self.options.target
        return Msg("goal.ends-at", count=target) if target else Msg("goal.first-out")

    def reason(self) -> Msg:
        if self.options.target:
            return ended_at(self.options.target, self.totals)
        return Msg("why.first-out") if self.won and self.winners == [self.won.seat] else super().reason()

    def stop_deal(self) -> None:
        self._score(None)

    def _score(self, won: Finish | None) -> None:
        options = self.options
        self.debt = 0
        self.table.show(self.hands)
        self.write(score_deal([hand.cards for hand in self.hands], won, options))
        clean = [seat for seat in self.seats if not any(map(options.is_wild, self.hands[seat]))]
        if options.wild_loses and len(clean) < self.players:
            why = Msg("left-with-wild", seats=[seat for seat in self.seats if seat not in clean])
            self.table.say(why)
            lowest = min(self.totals[seat] for seat in clean or self.seats)
            self.finish((seat for seat in clean or self.seats if self.totals[seat] == lowest), Verdict(why))
        elif not options.target or max(self.totals) >= options.target:
            self.finish()
        elif won and options.opener == "winner":
            self.next_deal(won.seat if self._dealer_opens else self.left_of(won.seat, -1))
        else:
            self.next_deal(self.left_of(self.dealer))


def _spoken(call: str) -> Msg:
    _, _, word = call.partition(" ")
    return Msg(f"word.{word}") if word else Msg("macau")
