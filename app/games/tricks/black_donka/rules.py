"""Black Donka: take neither hearts nor the queen of spades."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from app.engine import HAND_CARD, Card, Fact, Kind, Mark, Move, Msg, deck, of_suit, suit, verb
from app.games.parts.endings import ended_at
from app.games.tricks.black_donka.options import DonkaOptions
from app.games.tricks.black_donka.score import penalty, points, score_deal
from app.games.tricks.following import Limit
from app.games.tricks.trick import TrickGame

GIVEN = 3
ROTATION = ("left", "right", "across", "none")
STEPS = {"left": 1, "across": 2, "right": 3}


class Passing(Fact, frozen=True):
    steps: int  # how many seats to the left the given cards go


@lru_cache(maxsize=4096)
def _taken_marks(*points: int) -> tuple[Mark, ...]:
    return tuple(Mark(Msg("taken", count=taken), seat) for seat, taken in enumerate(points) if taken)


class BlackDonka(TrickGame[DonkaOptions]):
    id = "black-donka"
    lowest_wins = True
    unit = "penalties"

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        super().lay_out()
        self.given = self.table.seat_zones("given", Kind.ROW)

    def deal(self) -> None:
        self.deal_hands()
        self.taken = [0] * self.players
        self.hearts_broken = False
        passing = self.options.passing
        self.passing = ROTATION[(self.deals - 1) % len(ROTATION)] if passing == "rotate" else passing
        if self.passing == "none":
            self._begin_play()

    def waiting(self) -> Sequence[int]:
        if self.passing == "none":
            return (self.turn,)
        return [seat for seat in self.seats if len(self.given[seat]) < GIVEN]

    def moves(self, seat: int) -> Iterable[str]:
        if self.passing != "none":
            return [f"give {card}" for card in self.hands[seat]]
        return super().moves(seat)

    def limits(self, seat: int) -> Iterator[Limit]:
        hand, options, first_trick = self.hands[seat], self.options, not self.takers
        if self.trick:
            yield from super().limits(seat)
            if first_trick and options.clean_first_trick and not of_suit(hand, suit(self.trick.top)):
                clean = [card for card in hand if not penalty(card)]
                yield Limit(clean, Msg("keep-first-trick-clean"), Msg("prompt.clean"))
            return
        if first_trick and options.opening == "two-of-clubs":
            yield Limit(["2C"], Msg("must-open-with-two"), Msg("prompt.open-with-two"))
        if first_trick and options.opening == "no-spades-hearts":
            plain = [card for card in hand if suit(card) in "CD"]
            yield Limit(plain, Msg("must-open-plain"), Msg("prompt.open-plain"))
        if options.break_hearts and not self.hearts_broken:
            yield Limit([card for card in hand if suit(card) != "H"], Msg("hearts-not-broken"))

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "play" and self.passing != "none":
            return Msg("give-first")
        if move.verb == "give":
            return Msg("no-giving")
        return super().objection(seat, move)

    def refusal(self, seat: int, move: str) -> Msg:
        has_given = seat in self.seats and len(self.given[seat]) == GIVEN
        return Msg("all-given") if has_given else super().refusal(seat, move)

    def prompt(self, seat: int) -> Msg:
        if self.passing != "none":
            return Msg("prompt.give", count=GIVEN - len(self.given[seat]), seat=self._receiver(seat))
        return super().prompt(seat)

    def marks(self) -> Iterable[Mark]:
        return _taken_marks(*self.taken)

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        if self.passing != "none":
            yield Passing(STEPS[self.passing])

    @verb(HAND_CARD, to="given")
    def on_give(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.given[seat])
        if self.waiting():
            return
        for giver, given in enumerate(self.given):
            receiver, cards = self._receiver(giver), given.cards
            self.table.move(cards, given, self.hands[receiver])
            self.table.say(Msg("received", seat=giver), cards=cards, seen_by=self.hands[receiver].seen_by)
        self.passing = "none"
        self._begin_play()

    def _receiver(self, giver: int) -> int:
        return self.left_of(giver, STEPS[self.passing])

    def _begin_play(self) -> None:
        if self.options.opening == "two-of-clubs":
            self.turn = next(seat for seat in self.seats if "2C" in self.hands[seat])

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        self.hearts_broken = self.hearts_broken or any(map(penalty, cards))
        self.taken[taker] += sum(points(card, self.options) for card in cards)
        if not self.hands[taker]:
            self.end_deal(score_deal([[*self.won[s], *self.last_trick[s]] for s in self.seats], self.options))

    def is_last_deal(self) -> bool:
        return not self.deal_limit and max(self.totals) >= self.options.target

    def goal(self) -> Msg:
        return Msg("goal.ends-at", count=self.options.target)

    def reason(self) -> Msg:
        return ended_at(self.options.target, self.totals)
