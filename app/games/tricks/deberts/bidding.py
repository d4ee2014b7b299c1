"""From the shuffle to the first lead: six cards, two rounds of bidding, and the rest of the cards."""

from collections.abc import Iterable, Iterator, Mapping

from app.engine import EVERYONE, SUITS, Arg, Card, Fact, Kind, Mark, Move, Msg, deck, suit, verb
from app.games.tricks.deberts.cards import ranking_with
from app.games.tricks.deberts.facts import Bidden
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.ranking import Ranking
from app.games.tricks.trick import TrickGame


class Bidding(TrickGame[DebertsOptions]):
    id = "deberts"
    stock_kind = Kind.STOCK

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def ranking_with(self, trump: str | None) -> Ranking:
        return ranking_with(trump)

    def lay_out(self) -> None:
        self.bottom = self.table.zone("bottom", Kind.PILE)
        super().lay_out()

    def deal(self) -> None:
        self.deal_hands(6, packet=3)
        self.upcard = self.stock.top
        self.table.move(self.upcard, self.stock, self.stock, seen_by=EVERYONE)
        self.table.note(Msg("upcard-is", card=self.upcard))
        self.upcard_seat: int | None = None  # who is known to hold it
        self.passes = 0
        self.maker = self.dealer  # stands for nobody until there are trumps

    @property
    def bidding(self) -> bool:
        return self.ranking.trump is None

    @property
    def first_round(self) -> bool:
        return self.passes < self.players

    @property
    def last_call(self) -> bool:
        return self.passes == 2 * self.players - 1

    @property
    def obliged(self) -> bool:
        return self.options.obliged and self.last_call

    def moves(self, seat: int) -> Iterable[str]:
        if not self.bidding:
            return super().moves(seat)
        if self.first_round:
            return ["take", "pass"]
        bids = [f"trump {sign}" for sign in SUITS if sign != suit(self.upcard)]
        return bids if self.obliged else [*bids, "pass"]

    def captions(self, seat: int) -> Mapping[str, Msg]:
        if not self.bidding:
            return {}
        bids = [move for move in self.moves(seat) if move != "pass"]
        return {bid: Msg("caption.bid", suit=suit(self.upcard) if bid == "take" else bid[-1]) for bid in bids}

    def prompt(self, seat: int) -> Msg:
        if not self.bidding:
            return super().prompt(seat)
        if self.first_round:
            return Msg("prompt.take", suit=suit(self.upcard))
        if self.options.forced_suit and self.last_call:
            return Msg("prompt.forced", suit=suit(self.upcard))
        return Msg("prompt.obliged") if self.obliged else Msg("prompt.name-trumps")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.bidding:
            is_bid = move.verb in ("take", "trump", "pass")
            return (
                Msg("trumps-are-chosen", suit=self.ranking.trump) if is_bid else super().objection(seat, move)
            )
        match move.verb:
            case "pass":
                return Msg("dealer-is-obliged")
            case "trump" if self.first_round:
                return Msg("upcard-suit-only", suit=suit(self.upcard))
            case "trump" | "take":
                return Msg("upcard-suit-passed", suit=suit(self.upcard))
        return Msg("trumps-first")

    def marks(self) -> Iterator[Mark]:
        if self.bidding:
            for seat in self.deal_order()[: self.passes % self.players]:
                yield Mark(Msg("passed"), seat)
            return
        yield Mark(Msg("trump", suit=self.ranking.trump), style="accent")
        yield Mark(Msg("maker", suit=self.ranking.trump), self.maker, style="accent")
        if self.bottom:
            yield Mark(Msg("bottom-card"), zone=self.bottom)
        if self.upcard_seat is not None and not self.takers:  # after that it is in the log
            yield Mark(Msg("took-upcard", card=self.upcard), self.upcard_seat)

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield Bidden(self.upcard, self.passes, None if self.bidding else self.maker)

    @verb()
    def on_take(self, seat: int) -> None:
        self.on_trump(seat, suit(self.upcard))

    @verb(Arg("suit"))
    def on_trump(self, seat: int, trump: str) -> None:
        self.table.say(Msg("call.bid", suit=trump), seat)
        self._make_trumps(seat, trump)

    @verb()
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("passed"), seat)
        self.passes += 1
        self.turn = self.left_of(seat)
        if self.passes < 2 * self.players:
            return
        if self.options.forced_suit:
            self.table.say(Msg("dealer-is-forced", seat=self.dealer, suit=suit(self.upcard)))
            self._make_trumps(self.dealer, suit(self.upcard))
        else:
            self.table.say(Msg("all-passed"))
            self.table.rest()
            self.next_deal(self.left_of(self.dealer))

    def _make_trumps(self, maker: int, trump: str) -> None:
        self.maker, self.turn = maker, self.left_of(self.dealer)
        self.set_trump(trump)
        self.trumps_chosen()

    def trumps_chosen(self) -> None:
        self.deal_the_rest()

    def deal_the_rest(self) -> None:
        self.turn = self.left_of(self.dealer)
        if self.players == 4:
            # The upcard lies under the stock, so it is the dealer's last card.
            self.deal_hands(2, packet=2)
            self.upcard_seat = self.dealer
            self.table.note(Msg("gets-upcard", seat=self.dealer, card=self.upcard))
        else:
            self.deal_hands(3, packet=3)
            self.table.move(self.stock.cards[-2], self.stock, self.bottom)
