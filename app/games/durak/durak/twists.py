"""The twists that change one step of the plain game."""

from collections.abc import Iterator, Sequence

from app.engine import NOBODY, Card, Kind, Move, Msg, rank, suit, verb
from app.engine.cards.pack import ranks_of
from app.games.durak.durak.bout import Ending
from app.games.durak.durak.rules import NINE, PlainDurak
from app.games.parts.beating import height


class Albanian(PlainDurak):
    """The stock is sorted, highest on top."""

    def hand_out(self) -> None:
        super().hand_out()
        cards = self.stock.cards[: self.trumps.above_turned()]
        self.table.move(sorted(cards, key=height, reverse=True), self.stock, self.stock, index=0)


class Armenian(PlainDurak):
    """The top card of the stock may be led unseen."""

    def leads(self) -> Iterator[str]:
        yield from super().leads()
        if self.stock and not self.pairs:
            yield "flip"

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "flip":
            return Msg("no-flip.laid") if self.pairs else Msg("no-flip.stock")
        return super().objection(seat, move)

    @verb(tap="stock")
    def on_flip(self, seat: int) -> None:
        self.draw(self.pairs, slot=self.free_slot())
        self.close_lead()


class Boring(PlainDurak):
    """A lead begins with the highest rank in the hand."""

    def may_lead(self, card: Card) -> bool:
        return super().may_lead(card) and (bool(self.pairs) or rank(card) == self._highest())

    def _highest(self) -> str:
        return rank(max(self.hands[self.attacker], key=height))

    def prompt(self, seat: int) -> Msg:
        return super().prompt(seat) if self.pairs else Msg("lead.highest", seat=self.defender)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "play" and not self.pairs:
            return Msg("bad-lead.highest", rank=self._highest())
        return super().objection(seat, move)


class Chinese(PlainDurak):
    """The nine of diamonds ends a bout, and a taker gets only the first card."""

    def on_beat(self, seat: int, attack: Card, card: Card) -> None:
        super().on_beat(seat, attack, card)
        if card == NINE:
            self.table.say(Msg("call.nine"), seat)
            self.end_bout(Ending.BEATEN_OFF)

    def positions_taken(self) -> Sequence[int]:
        return [0]


class Circular(PlainDurak):
    """The hands move on to the left after every bout."""

    def next_bout(self, place: int) -> None:
        self.table.say(Msg("hands-move"))
        for seat, cards in [(seat, self.hands[seat].cards) for seat in sorted(self.in_play)]:
            self.table.move(cards, self.hands[seat], self.hands[self.next_seat(seat)])
        super().next_bout(place)


class Empty(PlainDurak):
    """Only an empty hand draws."""

    def refill(self, seats: Sequence[int]) -> None:
        super().refill([seat for seat in seats if not self.held(seat)])


class Magadan(PlainDurak):
    """All but one of the cards dealt are locked, and each good defence frees one."""

    def lay_out(self) -> None:
        super().lay_out()
        self.locked = self.table.seat_zones("locked", Kind.PILE, NOBODY)

    def deal_hands(self, each: int | None = None) -> None:
        self.table.deal(self.stock, [self.locked[seat] for seat in self.deal_order()], self.options.hand - 1)
        super().deal_hands(1)
        self._free_all_at_the_end()

    def held(self, seat: int) -> int:
        return super().held(seat) + len(self.locked[seat])

    def clear_beaten_off(self) -> None:
        super().clear_beaten_off()
        if self.locked[self.defender]:
            self.table.move_at([0], self.locked[self.defender], self.hands[self.defender])

    def refill(self, seats: Sequence[int]) -> None:
        super().refill(seats)
        self._free_all_at_the_end()

    def _free_all_at_the_end(self) -> None:
        if not self.stock:
            for locked, hand in zip(self.locked, self.hands, strict=True):
                self.table.draw(locked, hand, len(locked))


class Recycle(PlainDurak):
    """Every second bout beaten off is shuffled back into the stock."""

    def deal(self) -> None:
        self.beaten_off = 0
        super().deal()

    def clear_beaten_off(self) -> None:
        self.beaten_off += 1
        if self.beaten_off % 2 or not self.stock:
            super().clear_beaten_off()
            return
        self.table.say(Msg("recycled"))
        self.table.draw(self.pairs, self.stock, len(self.pairs), index=0)
        self.table.shuffle(self.stock, range(self.trumps.above_turned()))


class Royal(PlainDurak):
    """Only an ace beats the lowest rank, which in turn beats the trump ace."""

    def is_stronger(self, card: Card, attack: Card) -> bool:
        trump = self.trump_of(self.defender)
        if self._is_lowest(attack):
            return rank(card) == "A" and suit(card) in (suit(attack), trump)
        if attack == f"A{trump}":
            return self._is_lowest(card)
        return super().is_stronger(card, attack)

    def what_beats(self, attack: Card) -> Msg:
        if self._is_lowest(attack):
            return Msg("no-beat.royal", card=attack)
        if attack == f"A{self.trump_of(self.defender)}":
            return Msg("no-beat.trump-ace", rank=ranks_of(self.options.deck)[0])
        return super().what_beats(attack)

    def _is_lowest(self, card: Card) -> bool:
        return rank(card) == ranks_of(self.options.deck)[0]
