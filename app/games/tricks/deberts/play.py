"""The tricks of a deal, with the exchange of the seven and the melds."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.engine import (
    EVERYONE,
    HAND_CARD,
    Card,
    Disclosure,
    Mark,
    Move,
    Msg,
    Shows,
    Verdict,
    rank,
    suit,
    verb,
)
from app.games.tricks.deberts.bidding import Bidding
from app.games.tricks.deberts.cards import points
from app.games.tricks.deberts.facts import BellaDeclared, Exchanged, RunAnnounced, RunsShown
from app.games.tricks.deberts.melds import (
    FIFTY,
    WINNING_STRETCH,
    Run,
    are_runs,
    bella_cards,
    best_declarer,
    run_call,
    runs_in,
    stretches,
)
from app.games.tricks.deberts.sides import Side
from app.games.tricks.following import Limit, following


class Announcement(NamedTuple):
    """What the table was told of a seat's best run."""

    points: int
    mark: Msg


class Play(Bidding):
    def deal(self) -> None:
        super().deal()
        self.sides = [Side(seats, self.options.meld_trick) for seats in self.options.sides(self.players)]
        self.announced: dict[int, Announcement] = {}
        self.bella_seat: int | None = None

    @abstractmethod
    def played_out(self) -> None:
        """The last trick has been taken."""

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side.seats)

    def rivals(self, seat: int) -> dict[Side, int]:
        """The other sides, clockwise from this seat, each with its nearest seat."""
        nearest = self.clockwise(seat)[1 : len(self.sides)]
        return {self.side_of(rival): rival for rival in nearest}

    def limits(self, seat: int) -> Iterable[Limit]:
        if not self.trick:
            return ()
        hand, trick, options = self.hands[seat].cards, self.trick.cards, self.options
        return following(
            hand, trick, self.ranking, must_trump=options.must_trump, must_beat=options.must_beat
        )

    def moves(self, seat: int) -> Iterable[str]:
        moves = list(super().moves(seat))
        return moves if self.bidding else [*moves, *self.extra_moves(seat)]

    def extra_moves(self, seat: int) -> Iterator[str]:
        """What a seat may do on its turn beside playing a card."""
        if not self._why_no_exchange(seat):
            yield "exchange"
        if self.options.declare == "auto":
            return
        if not self.takers and seat not in self.announced and self._runs(seat):
            yield "declare"
        if self._holds_bella(seat):
            bella = bella_cards(self.ranking.trump)
            yield from (f"bella {card}" for card in self.playable(seat) if card in bella)

    def captions(self, seat: int) -> Mapping[str, Msg]:
        captions = dict(super().captions(seat))
        if "exchange" in self.legal()[seat]:
            captions["exchange"] = Msg("caption.exchange", seven=self._seven, card=self.upcard)
        if "declare" in self.legal()[seat]:
            captions["declare"] = Msg("caption.declare", count=sum(run.points for run in self._runs(seat)))
        return captions

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.bidding:
            return super().objection(seat, move)
        match move.verb:
            case "exchange":
                return self._why_no_exchange(seat)
            case "declare" | "bella" if self.options.declare == "auto":
                return Msg("melds-are-automatic")
            case "declare":
                return Msg("runs-in-first-trick") if self.takers else Msg("no-runs-to-declare")
            case "bella" if self._holds_bella(seat) and move.args[0] in bella_cards(self.ranking.trump):
                return super().objection(seat, Move("play", move.args))
            case "bella":
                return Msg("not-bella")
        return super().objection(seat, move)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from self.trick_marks()
        if self.bella_seat is not None:
            yield Mark(Msg("bella"), self.bella_seat)
        if not self.takers:
            yield from (Mark(told.mark, seat) for seat, told in self.announced.items())

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("call.exchange", lambda cards: len(cards) == 2 and rank(cards[0]) == "7")
        yield Shows("call.runs", are_runs)
        yield Shows("call.seven", are_runs)

    @property
    def _seven(self) -> Card:
        return f"7{self.ranking.trump}"

    def _why_no_exchange(self, seat: int) -> Msg | None:
        if not self.options.exchange:
            return Msg("no-exchange.off")
        if self.options.exchange_by == "maker" and seat not in self.side_of(self.maker).seats:
            return Msg("no-exchange.defender")
        if self.takers or seat in self.announced:
            return Msg("no-exchange.late")
        if self.ranking.trump != suit(self.upcard):
            return Msg("no-exchange.other-suit")
        if self.players == 4 and seat == self.dealer:
            return Msg("no-exchange.dealer")
        return None if self._seven in self.hands[seat] else Msg("no-exchange.no-seven")

    @verb()
    def on_exchange(self, seat: int) -> None:
        hand = self.hands[seat]
        place = self.hands[self.dealer] if self.players == 4 else self.stock
        self.table.say(Msg("call.exchange", seven=self._seven, card=self.upcard), seat)
        self.remember(Exchanged(seat))
        self.table.move(self.upcard, place, hand)
        self.table.move(self._seven, hand, place, seen_by=EVERYONE if place is self.stock else None)
        self.upcard_seat = seat

    @verb()
    def on_declare(self, seat: int) -> None:
        longest = max(stretches(self._first_hand(seat)), key=len)
        if self.options.seven_wins and len(longest) >= WINNING_STRETCH:
            self.table.say(Msg("call.seven"), seat, cards=reversed(longest))
            self.table.rest()
            self.win_by_seven(seat)
            return
        best = max(self._runs(seat), key=lambda run: run.strength)
        outdone = any(
            told.points == FIFTY > best.points and other not in self.side_of(seat).seats
            for other, told in self.announced.items()
        )
        # An automatic terz that is already beaten would only give the hand away.
        if self.options.declare == "manual" or not outdone:
            self._announce(seat, best)

    def win_by_seven(self, seat: int) -> None:
        self.finish(self.side_of(seat).seats, Verdict(Msg("why.seven", seat=seat)))

    def _announce(self, seat: int, best: Run) -> None:
        call = mark = run_call(best.points)
        if self.options.announce_top:
            top = Msg(f"top.{rank(best.top)}")
            call = Msg("run-to-rank", run=call, top=top)
            # A seat on a phone has no room for the word.
            mark = Msg("run-to-rank", run=FIFTY, top=top) if best.points == FIFTY else call
        self.announced[seat] = Announcement(best.points, mark)
        self.table.say(call, seat)
        self.remember(RunAnnounced(seat, best.points))

    @verb(HAND_CARD, to="trick")
    def on_bella(self, seat: int, card: Card) -> None:
        self._declare_bella(seat)
        self.on_play(seat, card)

    def card_played(self, seat: int, card: Card) -> None:
        if card == self.upcard:
            self.upcard_seat = None
        if self.options.declare == "auto":
            if not self.takers and self._runs(seat):
                self.on_declare(seat)
            if self.over:
                return
            bella = bella_cards(self.ranking.trump)
            if card in bella and not bella.isdisjoint(self.hands[seat]):
                self._declare_bella(seat)
        super().card_played(seat, card)

    def _holds_bella(self, seat: int) -> bool:
        return bella_cards(self.ranking.trump).issubset(self.hands[seat])

    def _declare_bella(self, seat: int) -> None:
        self.bella_seat, self.side_of(seat).bella = seat, True
        self.table.say(Msg("bella"), seat)
        self.remember(BellaDeclared(seat))

    def _first_hand(self, seat: int) -> list[Card]:
        """A seat's cards during the first trick, the one that it has played included."""
        return [*self.hands[seat], *self.trick.at(seat)]

    def _runs(self, seat: int) -> list[Run]:
        options = self.options
        return runs_in(self._first_hand(seat), options.fifty_length, whole=options.long_runs == "whole")

    def clear_trick(self) -> None:
        if not self.takers:
            self._compare_runs()
        super().clear_trick()

    def _compare_runs(self) -> None:
        options, automatic = self.options, self.options.declare == "auto"
        declared = {s: self._runs(s) for s in self.deal_order() if automatic or s in self.announced}
        best = best_declarer(declared, self.ranking.trump if options.meld_tie == "trump" else None)
        if best is None:
            return
        defenders = self.rivals(self.maker)
        shared = options.shared_melds and self.side_of(best) in defenders
        counting = list(defenders) if shared else [self.side_of(best)]
        for seat, runs in declared.items():
            if runs and self.side_of(seat) in counting:
                self.side_of(seat).runs += runs
                cards = [card for run in runs for card in reversed(run.cards)]
                names, worth = [run.name for run in runs], sum(run.points for run in runs)
                self.table.say(Msg("call.runs", runs=names, count=worth), seat, cards=cards)
                self.remember(RunsShown(seat, tuple(cards), worth))

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        side = self.side_of(taker)
        side.tricks += 1
        side.card_points += sum(points(card, self.ranking.trump) for card in cards)
        if not self.hands[taker]:
            side.last_trick = True
            self.played_out()
