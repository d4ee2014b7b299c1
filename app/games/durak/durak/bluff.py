"""I Don't Believe Durak: the defender may answer face down, and the attacker believes or checks."""

from collections.abc import Iterator, Sequence

from app.engine import HAND_CARD, Card, Fact, Move, Msg, only, verb
from app.games.durak.durak.bout import TABLE_CARD, Ending
from app.games.durak.durak.facts import Covered
from app.games.durak.durak.rules import PlainDurak


class Bluff(PlainDurak):
    def begin_bout(self, place: int) -> None:
        self.covered: Card | None = None  # the attack card whose cover awaits a verdict
        super().begin_bout(place)

    def active_throwers(self) -> list[int]:
        return [] if self.covered else super().active_throwers()

    def waiting(self) -> Sequence[int]:
        return [self.attacker] if self.covered else super().waiting()

    def moves(self, seat: int) -> Iterator[str]:
        return iter(("believe", "doubt")) if self.covered else super().moves(seat)

    def answers(self) -> Iterator[str]:
        yield from super().answers()
        yield from (
            f"cover {attack} {card}" for attack in self.unbeaten() for card in self.hands[self.defender]
        )

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        if self.covered:
            yield Covered(self.covered)

    def prompt(self, seat: int) -> Msg:
        if self.covered:
            return Msg("prompt.believe", card=self.covered)
        prompt = super().prompt(seat)
        return Msg("prompt.bluff") if prompt == Msg("prompt.cannot-beat") and self.hands[seat] else prompt

    def why_wait(self, seat: int) -> Msg:
        return Msg("wait.verdict", seat=self.attacker) if self.covered else super().why_wait(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.covered:
            return Msg("verdict-first")
        return Msg("nothing-covered") if move.verb in ("believe", "doubt") else super().objection(seat, move)

    @verb(TABLE_CARD, HAND_CARD, to="table")
    def on_cover(self, seat: int, attack: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pairs, slot=self.slot_of(attack), seen_by=only(seat))
        self.covered = attack

    @verb()
    def on_believe(self, seat: int) -> None:
        self.table.say(Msg("verb.believe"), seat)
        self.covered = None
        self.passed.clear()

    @verb()
    def on_doubt(self, seat: int) -> None:
        self.table.say(Msg("verb.doubt"), seat)
        self.table.turn(self.pairs, [-1])
        honest = self.may_beat(str(self.covered), self.pairs.cards[-1])
        self.table.say(Msg("was-honest") if honest else Msg("was-bluff"))
        self.end_bout(Ending.PENALTY, seat if honest else self.defender)
