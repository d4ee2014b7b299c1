"""The draws of a card lottery, and the reckoning after its play-off."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from typing import Any, ClassVar, Literal

from app.engine import NOBODY, Kind, Mark, Move, Msg, Options, between, suit, verb
from app.games.chips.two_decks import TwoDeckGame
from app.games.parts.series import deal_of

PLACES = range(4)
TICKETS = 3
FIRST_STAKE = 5
FIRST_SHARES = (0, 0, 0, 0, 1, 1, 1, 2, 2, 3)  # the place of each chip in ten
FINES = {"H": 4, "C": 3, "D": 2, "S": 1}
MOST_LEADS = 100


class LotteryOptions(Options):
    seats = range(2, 9)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}, "tricks": {"playoff": "tricks"}}

    deals: int = between(1, 20, default=2)
    draws: int = between(1, 8, default=3)
    playoff: Literal["beat", "tricks"] = "beat"
    pairs: bool = False

    def irrelevant(self, players: int) -> set[str]:
        return {"pairs"} if self.playoff == "tricks" else set()


class Lottery(TwoDeckGame[LotteryOptions]):
    """A subclass adds the play-off."""

    id = "card-lottery"

    @abstractmethod
    def playoff_moves(self, seat: int) -> Iterable[str]: ...

    @abstractmethod
    def playoff_prompt(self, seat: int) -> Msg: ...

    @abstractmethod
    def playoff_objection(self, seat: int, move: Move) -> Msg | None: ...

    def lay_out(self) -> None:
        super().lay_out()
        self.lay_out_prizes(len(PLACES))
        self.discard = self.table.zone("discard", Kind.ASIDE, NOBODY)
        self.draws = min(self.options.draws, 52 // (TICKETS * self.players))

    def deal(self) -> None:
        self.drawn = 0
        self.leads = 0
        self.gone_out: list[int] = []
        self._prepare_draw()

    @property
    def drawing(self) -> bool:
        return self.drawn < self.draws

    def moves(self, seat: int) -> Iterable[str]:
        return ["turn"] if self.drawing else self.playoff_moves(seat)

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.turn") if self.drawing else self.playoff_prompt(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.drawing:
            return Msg("draws-first")
        return None if move.verb == "turn" else self.playoff_objection(seat, move)

    def marks(self) -> Iterable[Mark]:
        yield from super().marks()
        if self.drawing:
            yield Mark(Msg("draw", number=self.drawn + 1, draws=self.draws))
        for seat in self.gone_out[:1]:
            yield Mark(Msg("first-out"), seat, style="accent")

    def _prepare_draw(self) -> None:
        empty = [place for place in PLACES if not self.prizes.at(place)]
        self.table.draw(self.second_deck, self.prizes, len(empty))
        stakes = [len(hand) if self.drawn else FIRST_STAKE for hand in self.hands]
        for seat, stake in enumerate(stakes):
            self.chips.stake([seat], stake)
        shares = (empty or PLACES) if self.drawn else FIRST_SHARES
        for place in islice(cycle(shares), sum(stakes)):
            self.on_prizes[place] += 1
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], TICKETS)
        self.turn = self.dealer

    @verb(tap="prizes", routine=True)
    def on_turn(self, seat: int) -> None:
        self.table.show([self.prizes])
        for place in PLACES:
            if (winner := self.award_prize(place)) is not None:
                won = self.prizes.at(place)
                self.table.move(won, self.hands[winner], self.discard)
                self.table.move(won, self.prizes, self.discard)
        self.drawn += 1
        if self.drawing:
            self._prepare_draw()
        else:
            self._begin_playoff()

    def _begin_playoff(self) -> None:
        self.clear_prizes()
        for zone in (self.prizes, self.second_deck):
            self.table.draw(zone, self.discard, len(zone))
        self.table.say(Msg("playoff"))
        leader = self.winners_of_prizes[-1] if self.winners_of_prizes else self.left_of(self.dealer)
        self.go_out(self.clockwise(leader))
        self.give_lead(leader)

    def go_out(self, seats: Sequence[int]) -> None:
        """Those of the seats that have no cards go out, in this order."""
        for seat in seats:
            if not self.hands[seat]:
                self.gone_out.append(seat)
                self.table.say(Msg("call.out"), seat)

    def give_lead(self, seat: int) -> None:
        holders = self.holders(seat)
        if len(holders) > 1 and self.leads < MOST_LEADS:
            self.turn = self.leader = holders[0]
        else:
            self._reckon()

    def _reckon(self) -> None:
        self.table.show(self.hands)
        for seat, hand in enumerate(self.hands):
            self.chips.pay(seat, sum(FINES[suit(card)] for card in hand), Msg("item.fine", cards=list(hand)))
        self.end_deal(self.row([self.chips.take_pot(self.gone_out[0]) if self.gone_out else Msg("stopped")]))

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.deals

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.deals)
