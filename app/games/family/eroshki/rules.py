"""Eroshki: trade cards unseen until you hold three of a suit. The last one left is Eroshka."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Literal

from app.engine import (
    HAND_CARD,
    Arg,
    Card,
    Disclosure,
    Kind,
    Mark,
    Move,
    Msg,
    Shows,
    by_suit,
    deck,
    standard_order,
    suit,
    verb,
)
from app.games.family.base import FamilyGame, FamilyOptions, Presets, limit
from app.games.family.fan import Fan
from app.games.parts.endings import left_with
from app.games.parts.seats import round_from

HAND = 3


class EroshkiOptions(FamilyOptions):
    seats = range(2, 11)
    presets: ClassVar[Presets] = {
        "classic": {},
        "fog": {"fog": True},
        "one-suit": {"suit": "H", "blind": True},
    }

    suit: Literal["any", "C", "D", "H", "S"] = "any"
    blind: bool = False
    fog: bool = False
    max_turns: int = limit(600)


class Eroshki(FamilyGame[EroshkiOptions]):
    id = "eroshki"
    stock_kind = Kind.STOCK

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.offered = self.table.seat_zones("offered", Kind.ROW)
        self.fan = Fan(self.table)
        self.table.sort(self.hands, by_suit())

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], HAND)
        self.turns = 0
        self.partner: int | None = None  # the seat that has been offered a card
        self._check_hands(self.turn)
        self._begin_lap(trading=True)
        self._next_turn()

    def _begin_lap(self, *, trading: bool) -> None:
        self.trading = trading
        self.lap = round_from(self.dealer + 1, self.players, self.in_play)  # those yet to have a turn
        self.began_lap = len(self.lap)

    def _wanted(self) -> str:
        """The verb that the table waits for."""
        if len(self.in_play) == 1:
            return "grab"
        if self.partner is not None:
            return "draw" if self.options.blind else "give"
        return "offer" if self.trading else "swap"

    def waiting(self) -> Sequence[int]:
        return (self.turn if self.partner is None or self.options.blind else self.partner,)

    def moves(self, seat: int) -> Iterable[str]:
        wanted, hand = self._wanted(), self.hands[seat]
        if wanted in ("draw", "grab"):
            return self.fan.moves(wanted)
        if wanted == "offer":
            return [f"offer {other} {card}" for other in sorted(self.in_play - {seat}) for card in hand]
        return [f"{wanted} {card}" for card in hand]

    def prompt(self, seat: int) -> Msg:
        return Msg(f"prompt.{self._wanted()}", seat=self.turn)

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("offer-to-another") if move.verb == self._wanted() == "offer" else self.prompt(seat)

    def stop_rule(self) -> Msg:
        return Msg("stop.turns", count=self.options.max_turns)

    def marks(self) -> list[Mark]:
        named = self.options.suit
        aim = [] if named == "any" else [Mark(Msg("collect", suit=named), style="accent")]
        return [*aim, *self.fan.marks(), *super().marks()]

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("three-of-a-suit", lambda cards: len(cards) == 3 and len(set(map(suit, cards))) == 1)

    @verb(Arg("seat"), HAND_CARD, to="offered")
    def on_offer(self, seat: int, partner: int, card: Card) -> None:
        self.partner = partner
        self.table.move(card, self.hands[seat], self.offered[seat])
        self.table.say(Msg("offers", seat=partner), seat)
        if self.options.blind:
            self.fan.hold_out(self.hands[partner])

    @verb(HAND_CARD)
    def on_give(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.hands[self.turn])
        self._close_trade()

    @verb(Arg.position("fan"))
    def on_draw(self, seat: int, position: int) -> None:
        self.fan.draw(position, self.hands[seat])
        self._close_trade()

    def _close_trade(self) -> None:
        assert self.partner is not None
        self.table.draw(self.offered[self.turn], self.hands[self.partner])
        self.partner = None
        self._end_turn()

    @verb(HAND_CARD)
    def on_swap(self, seat: int, card: Card) -> None:
        self.table.draw(self.stock, self.hands[seat])
        self.table.move(card, self.hands[seat], self.stock)
        self.table.note(Msg("swaps", seat=seat))
        self._end_turn()

    def _end_turn(self) -> None:
        self.turns += 1
        self._check_hands(self.turn)
        self.lap = [seat for seat in self.lap[1:] if seat in self.in_play]
        if not self.lap:
            self._begin_lap(trading=not self.trading or len(self.in_play) < self.began_lap)
        self._next_turn()

    def _check_hands(self, first: int) -> None:
        for seat in round_from(first, self.players, self.in_play):
            hand = self.hands[seat]
            suits = set(map(suit, hand))
            if len(self.in_play) > 1 and len(suits) == 1 and self.options.suit in ("any", *suits):
                cards = standard_order(hand)
                self.table.say(Msg("three-of-a-suit"), seat, cards=cards)
                self.table.move(cards, hand, self.stock)
                self.in_play.remove(seat)

    def _next_turn(self) -> None:
        self.turn = self.lap[0]
        if len(self.in_play) > 1:
            if self.turns >= self.options.max_turns:
                self.table.show(self.hands)
                self.end_with_losers(self.in_play, Msg("stopped"))
        elif self.options.fog:
            self._raise_fog()
        else:
            self.table.show(self.hands)
            why = left_with(self.hands[self.turn].cards)
            self.end_with_losers(self.in_play, Msg("is-eroshka", seat=self.turn), why=why)

    def _raise_fog(self) -> None:
        hand = self.hands[self.turn]
        self.table.say(Msg("fog", seat=self.turn))
        self.table.move(hand.cards, hand, self.stock)
        self.table.shuffle(self.stock)
        self.table.draw(self.stock, self.fan.zone, 2)

    @verb(Arg.position("fan"))
    def on_grab(self, seat: int, position: int) -> None:
        fog = self.fan.zone
        card = fog.cards[position]
        self.table.say(Msg("grabs"), seat, cards=[card])
        self.table.show([fog])
        if card == standard_order(fog)[-1]:
            self.end_with_losers((), Msg("forgiven", seat=seat))
        else:
            self.end_with_losers([seat], Msg("is-eroshka", seat=seat), why=Msg("why.fog", card=card))
