"""Card Domino: lay runs of cards, up or down, whatever their suits."""

from collections.abc import Container, Iterator, Mapping
from typing import Any, ClassVar, Literal

from app.engine import HAND_CARD, Card, Fact, Kind, Mark, Move, Msg, by_rank, deck, once_per_turn, rank, verb
from app.games.parts.ranks import step, tally
from app.games.parts.shedding import FirstOutGame, SheddingOptions

HAND = 7
UP, DOWN = 1, -1


def holds_three(held: Container[str], top: str, way: int) -> bool:
    """Whether the next three ranks that way from the top card are all held."""
    return all(step(top, way * steps) in held for steps in (1, 2, 3))


class DominoOptions(SheddingOptions):
    seats = range(3, 8)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"runs": {}, "threes": {"run": "three"}}

    run: Literal["any", "three"] = "any"


class Blocked(Fact, frozen=True):
    """Every seat has passed, so any card may be played."""


class Domino(FirstOutGame[DominoOptions]):
    id = "domino"

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)
        self.table.sort(self.hands, by_rank())

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], HAND)
        self.table.draw(self.stock, self.pile)
        self.idle_turns = 0  # in succession, each of nothing but a pass
        self._open_turn(self.turn)

    def _open_turn(self, seat: int) -> None:
        self.turn = seat
        self.way: int | None = None
        self.laid = 0  # in the run that goes that way
        self.played = self.drawn = False

    @property
    def blocked(self) -> bool:
        return self.idle_turns == self.players

    def _next_ranks(self) -> list[str]:
        return [step(rank(self.pile.top), way) for way in ((self.way,) if self.way else (DOWN, UP))]

    @once_per_turn
    def _playable(self, seat: int) -> list[Card]:
        hand, top = self.hands[seat], rank(self.pile.top)
        if self.blocked:
            return list(hand)
        wanted = self._next_ranks()
        if self.options.run == "three" and not self.way:
            wanted = [step(top, way) for way in (DOWN, UP) if holds_three(tally(hand), top, way)]
        return [card for card in hand if rank(card) in wanted]

    def moves(self, seat: int) -> list[str]:
        plays = [f"play {card}" for card in self._playable(seat)]
        return plays or ["draw" if self.stock and not self.drawn else "pass"]

    def objection(self, seat: int, move: Move) -> Msg:
        if move.verb == "play":
            if rank(move.args[0]) in self._next_ranks():
                return Msg("needs-three")
            return Msg("not-next", ranks=self._wanted())
        if self._playable(seat):
            return Msg("must-play")
        if move.verb == "pass":
            return Msg("must-draw")
        return Msg("drawn-already") if self.drawn else Msg("stock-empty")

    def _wanted(self) -> Msg:
        ranks = self._next_ranks()
        return Msg(f"rank.{ranks[0]}") if self.way else Msg("either", low=ranks[0], high=ranks[1])

    def prompt(self, seat: int) -> Msg:
        if self.blocked:
            return Msg("prompt.blocked")
        if self._playable(seat):
            return Msg("prompt.next", ranks=self._wanted())
        return Msg("prompt.draw") if self.stock and not self.drawn else Msg("prompt.pass")

    def marks(self) -> list[Mark]:
        if self.blocked:
            return [Mark(Msg("block"), zone=self.pile, style="accent")]
        if not self.way:
            return []
        return [
            Mark(Msg("going-up") if self.way == UP else Msg("going-down"), zone=self.pile, style="accent")
        ]

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        if self.blocked:
            yield Blocked()

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        # The card that breaks a block belongs to no run.
        if not self.blocked:
            self.way = UP if rank(card) == step(rank(self.pile.top)) else DOWN
            self.laid += 1
            if self.options.run == "three" and self.laid % 3 == 0:
                self.way = None
        self.played, self.idle_turns = True, 0
        self.table.move(card, self.hands[seat], self.pile)
        if not self.hands[seat]:
            self.end_with_winners([seat])

    @verb(tap="stock", routine=True)
    def on_draw(self, seat: int) -> None:
        self.table.draw(self.stock, self.hands[seat])
        self.drawn, self.idle_turns = True, 0

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        if not self.played:
            self.table.say(Msg("passes"), seat)
            self.idle_turns += not self.drawn
        if self.blocked:
            self.table.say(Msg("blocked", seat=self.left_of(seat)))
        self._open_turn(self.left_of(seat))
