"""A turn in steps: a card from the hand, then table cards one group at a time, then `done`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from app.engine import (
    HAND_CARD,
    Arg,
    Card,
    CardGame,
    Kind,
    Mark,
    Move,
    Msg,
    by_rank,
    deck,
    of_rank,
    rank,
    verb,
)
from app.engine.options import OptionsT
from app.games.fishing.values import PLAIN, Values, can_meet, uses

HIGH = Arg("word")


class FishingGame(CardGame[OptionsT]):
    """The cards of the turn wait in `chosen`, a heap for each group, so all that is on `loose` is free."""

    values: Values = PLAIN
    value = 0  # what each group of this turn adds up to; nought for a court
    lacking = 0  # what the unfinished group still needs

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.loose = self.table.zone("table", Kind.ROW)
        self.chosen = self.table.zone("chosen", Kind.GROUPS)
        self.table.sort(self.hands, by_rank(ranks="A23456789TJQK"))

    @abstractmethod
    def first_steps(self, seat: int) -> Iterable[str]: ...

    @abstractmethod
    def end_turn(self, seat: int) -> None:
        """Clear away the chosen cards, and pass the turn on."""

    def takes_more(self) -> bool:
        """Whether a further group may follow a finished one."""
        return False

    def moves(self, seat: int) -> Iterable[str]:
        if not self.chosen:
            return self.first_steps(seat)
        if not self._may_finish():
            return self._additions()
        return [*(self._additions() if self.takes_more() else ()), "done"]

    def _may_finish(self) -> bool:
        return len(self.chosen) > 1 and not self.lacking

    def _additions(self) -> Iterator[str]:
        if not self.value:
            yield from (f"add {card}" for card in of_rank(self.loose, rank(self.chosen.top)))
            return
        for use in uses(self.loose, self.values):
            others = [card for card in self.loose if card != use.card]
            if can_meet((self.lacking or self.value) - use.value, others, self.values):
                yield use.step("add")

    def is_met(self, number: int) -> bool:
        return can_meet(number, self.loose, self.values)

    def pairing_courts(self, seat: int) -> list[Card]:
        """The seat's cards that have no value and find their like on the table."""
        return [
            card for card in self.hands[seat] if not self.values[card] and of_rank(self.loose, rank(card))
        ]

    def value_of(self, card: Card, high: str = "") -> int:
        return (max if high else min)(self.values[card], default=0)

    def heaps_chosen(self) -> int:
        return len({spot.slot for spot in self.chosen.spots})

    def begin_turn(self, seat: int, card: Card, value: int, lacking: int = 0) -> None:
        self.value, self.lacking = value, lacking
        self.table.move(card, self.hands[seat], self.chosen, slot=self.heaps_chosen())

    @verb(HAND_CARD, HIGH, optional=1, to="chosen", pairs_by="add")
    def on_capture(self, seat: int, card: Card, high: str = "") -> None:
        self.begin_turn(seat, card, self.value_of(card, high))

    @verb(Arg.card("table"), HIGH, optional=1, to="chosen")
    def on_add(self, seat: int, card: Card, high: str = "") -> None:
        self.table.move(card, self.loose, self.chosen, slot=self.heaps_chosen() - bool(self.lacking))
        self.lacking = (self.lacking or self.value) - self.value_of(card, high)

    @verb(idle=True)
    def on_done(self, seat: int) -> None:
        self.end_turn(seat)

    def aim(self) -> Msg:
        """What the turn in progress is for."""
        return Msg("taking", count=self.value) if self.value else Msg("pairing")

    def marks(self) -> list[Mark]:
        return [Mark(self.aim(), zone=self.chosen, style="accent")] if self.chosen else []

    def prompt(self, seat: int) -> Msg:
        if self._may_finish():
            more = len(self.legal()[seat]) > 1
            return Msg("prompt.more", count=self.value) if more else Msg("prompt.done")
        if self.lacking:
            return Msg("prompt.lacking", count=self.lacking)
        return Msg("prompt.group", count=self.value) if self.value else Msg("prompt.pair")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.chosen:
            if move.verb in ("add", "done"):
                return Msg("hand-first")
            return Msg("takes-nothing", card=move.args[0]) if move.verb == "capture" else None
        if move.verb not in ("add", "done"):
            return Msg("card-is-played")
        if self._may_finish() and not self.takes_more():
            return Msg("no-more")
        if not self.value:
            return Msg("court-takes-its-like")
        need = self.lacking or self.value
        return Msg("does-not-add-up", count=need) if move.verb == "add" else Msg("unfinished", count=need)
