"""Kings: a race for titles, in which cards change hands by rank before each deal of a reign."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from app.engine import HAND_CARD, Card, Kind, Move, Msg, only, verb
from app.games.tricks.kings.titles import TitleRace


class Custom(NamedTuple):
    """One thing that is due before the first trick."""

    kind: Literal["top-trump", "shown-card", "help", "return", "swap"]
    giver: int
    receiver: int


class Kings(TitleRace):
    id = "kings"

    def lay_out(self) -> None:
        super().lay_out()
        # A gift waits beside the hand until another card has been returned for it.
        self.gifts = self.table.seat_zones("gift", Kind.ROW)

    def deal(self) -> None:
        super().deal()
        self.customs = self._customs() if self.standing else []
        if self.standing:
            self._next_custom()

    def _customs(self) -> list[Custom]:
        king, prince, soldier, peasant = self.standing
        if len(self.in_play) == self.players:
            return {
                "peasant": [Custom("top-trump", peasant, king), Custom("top-trump", peasant, prince)],
                "both": [Custom("top-trump", soldier, king), Custom("shown-card", peasant, king)],
                "none": [],
            }[self.options.tribute]
        if self.options.patrons:
            pairs = zip(self.titled, (soldier, peasant), strict=False)
            return [Custom("help", patron, ward) for patron, ward in pairs if ward in self.in_play]
        return [Custom("swap", peasant, peasant)] if peasant in self.in_play else []

    def _next_custom(self) -> None:
        """Go on to the next custom that needs a choice, or else to the first trick."""
        while self.customs and self.customs[0].kind in ("top-trump", "shown-card"):
            self._pay_tribute(self.customs.pop(0))
        if self.customs:
            self.turn = self.customs[0].giver
            return
        for seat in self.titled:
            self.put_hand_away(seat)
        self.turn = self.precedence()[0]

    def _pay_tribute(self, tribute: Custom) -> None:
        trumps = self.ranking.trumps(self.hands[tribute.giver])
        if not trumps:
            self.table.say(Msg("no-tribute"), tribute.giver)
            return
        self.table.say(Msg("pays-tribute", seat=tribute.receiver), tribute.giver)
        shown = self.shown if tribute.kind == "shown-card" else None
        self._present(shown or max(trumps, key=self.ranking.strength), tribute.giver, tribute.receiver)

    def _present(self, card: Card, giver: int, receiver: int) -> None:
        self.table.move(card, self.hands[giver], self.gifts[receiver], seen_by=only(giver, receiver))
        self.customs.insert(0, Custom("return", receiver, giver))

    def moves(self, seat: int) -> Iterable[str]:
        if not self.customs:
            return super().moves(seat)
        kind = self.customs[0].kind
        moves = [f"swap {card}" if kind == "swap" else f"give {card}" for card in self.hands[seat]]
        return moves if kind == "return" else [*moves, "pass"]

    def prompt(self, seat: int) -> Msg:
        if not self.customs:
            return super().prompt(seat)
        kind, _, receiver = self.customs[0]
        if kind == "swap":
            return Msg("prompt.swap", card=self.turned.top)
        return Msg("prompt.help", seat=receiver) if kind == "help" else Msg("prompt.return", seat=receiver)

    def captions(self, seat: int) -> Mapping[str, Msg]:
        return {"pass": Msg("keep-cards")} if "pass" in self.legal()[seat] else {}

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.customs:
            return super().objection(seat, move)
        return Msg("must-return") if self.customs[0].kind == "return" else Msg("exchange-first")

    @verb(HAND_CARD)
    def on_give(self, seat: int, card: Card) -> None:
        kind, _, receiver = self.customs.pop(0)
        if kind == "help":
            self.table.say(Msg("helps", seat=receiver), seat)
            self._present(card, seat, receiver)
        else:
            self.table.move(card, self.hands[seat], self.hands[receiver])
            self.table.say(Msg("returns", seat=seat), cards=[card], seen_by=only(receiver))
            self.table.draw(self.gifts[seat], self.hands[seat])
        self._next_custom()

    @verb(HAND_CARD, to="put-away")
    def on_swap(self, seat: int, card: Card) -> None:
        self.shown = self.turned.top
        self.table.say(Msg("swaps", card=self.shown), seat)
        self.table.move(card, self.hands[seat], self.put_away)
        self.table.draw(self.turned, self.hands[seat])
        self.customs.pop(0)
        self._next_custom()

    @verb()
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("passed"), seat)
        self.customs.pop(0)
        self._next_custom()
