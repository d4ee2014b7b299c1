"""Reversed Durak: a seat sees every hand but its own, and names its cards by position."""

from collections.abc import Callable, Iterator

from app.engine import Arg, Card, Disclosure, Kind, Move, Msg, Zone, all_but, verb
from app.games.durak.durak.bout import TABLE_CARD, Ending
from app.games.durak.durak.rules import PlainDurak
from app.games.durak.trump_game import CardShown

POSITION = Arg.position("hand")


class Blind(PlainDurak):
    def lay_hand(self, seat: int) -> Zone:
        return self.table.zone("hand", Kind.FAN, all_but(seat), seat=seat)

    def sort_hands(self) -> None:
        """A hand stays in the order of arrival."""

    def claim_lead(self, shown: CardShown, why: Msg) -> None:
        """Announce the lead without the card or the reason, which would tell the seat what it holds."""
        self.table.say(Msg("call.my-lead"), shown.seat)

    def disclosures(self) -> Iterator[Disclosure]:
        return (each for each in super().disclosures() if each.source not in ("lowest-trump", "holds-nine"))

    def offer(self, seat: int, move: str, fits: Callable[[Card], bool]) -> list[str]:
        return [f"{move} {position}" for position in range(len(self.hands[seat]))]

    def prompt(self, seat: int) -> Msg:
        return super().prompt(seat) if self.leading or seat == self.defender else Msg("prompt.throw-blind")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.args and move.args[-1] >= len(self.hands[seat]):
            return Msg("refusal.not-held")
        return super().objection(seat, move)

    @verb(POSITION, to="table")
    def on_play(self, seat: int, position: int) -> None:  # type: ignore[override]
        fits = self.may_lead if self.leading else self.may_throw
        if self._risk(seat, position, self.free_slot(), fits):
            self.attacked()

    @verb(TABLE_CARD, POSITION, to="table")
    def on_beat(self, seat: int, attack: Card, position: int) -> None:  # type: ignore[override]
        if self._risk(seat, position, self.slot_of(attack), lambda card: self.may_beat(attack, card)):
            self.passed.clear()

    @verb(POSITION, to="table")
    def on_transfer(self, seat: int, position: int) -> None:  # type: ignore[override]
        if self._risk(seat, position, self.free_slot(), self.may_transfer):
            self.transferred()

    def _risk(self, seat: int, position: int, slot: int, fits: Callable[[Card], bool]) -> bool:
        """Lay the card face up. If it does not fit, the seat picks up the table and the bout is over."""
        right = fits(self.hands[seat].cards[position])
        self.table.move_at([position], self.hands[seat], self.pairs, slot=slot)
        if not right:
            self.table.say(Msg("call.wrong-card"), seat)
            self.end_bout(Ending.PENALTY, seat)
        return right
