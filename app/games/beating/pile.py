"""Beat and pile: beat the top card of one pile and lay another on it, or else take."""

from collections.abc import Iterable

from app.engine import HAND_CARD, Arg, Card, Kind, Move, Msg, verb
from app.games.beating.game import BeatingGame
from app.games.parts.shedding import SheddingT


class PileGame(BeatingGame[SheddingT]):
    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)

    def begin_deal(self, dealer: int) -> None:
        self.has_beaten = False
        super().begin_deal(dealer)

    def faces_card(self) -> bool:
        return bool(self.pile) and not self.has_beaten

    def moves(self, seat: int) -> Iterable[str]:
        if self.faces_card():
            return [*self.beatings(seat, [self.pile.top]), "take"]
        return [f"play {card}" for card in self.hands[seat]]

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self.end_turn(seat, played=1 + self.has_beaten)

    @verb(Arg.card("pile"), HAND_CARD, to="pile")
    def on_beat(self, seat: int, top: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self.has_beaten = True
        if not self.hands[seat]:
            self.end_turn(seat, played=1)

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("verb.take"), seat)
        self.pick_up(seat)
        self.end_turn(seat, played=0)

    def taken_at_once(self) -> int:
        return len(self.pile)

    def pick_up(self, seat: int) -> None:
        self.table.draw(self.pile, self.hands[seat], self.taken_at_once())

    def end_turn(self, seat: int, played: int) -> None:
        self.has_beaten = False
        self.pass_turn(seat + 1)

    def prompt(self, seat: int) -> Msg:
        if self.faces_card():
            count = min(self.taken_at_once(), len(self.pile))
            id = "prompt.beat-pile" if self.beatings(seat, [self.pile.top]) else "prompt.must-take"
            return Msg(id, card=self.pile.top, count=count)
        return Msg("prompt.pile") if self.pile else Msg("prompt.lead")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.faces_card():
            return Msg("play-a-card")
        if move.verb == "beat" and move.args[0] != self.pile.top:
            return Msg("top-card-only")
        if move.verb in ("play", "beat"):
            return self.cannot_beat(seat, move.args[-1], [self.pile.top])
        return None
