"""Bonjour: greet each card as it is turned up. The modes differ in what speed and mistakes bring."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from app.engine import NOBODY, Arg, Card, Kind, Mark, Msg, deck, verb
from app.games.family.base import Best
from app.games.family.bonjour.options import BonjourOptions
from app.games.family.slapping import CollectingGame, SlapGame

# Choosing among several calls takes longer than one slap.
REACTION_MILLIS = {4: 1200, 6: 1400, 9: 1700}


class GreetingGame(SlapGame[BonjourOptions]):
    id = "bonjour"

    @abstractmethod
    def right(self, seat: int) -> None:
        """The seat has made the card's call."""

    @abstractmethod
    def wrong(self, seat: int) -> None:
        """The seat has made another call."""

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.taken = self.table.seat_zones("taken", Kind.ASIDE, NOBODY)

    def deal(self) -> None:
        if self.options.caller:
            # The deck lies where the dealer's packet would, so nobody else ever has a card to flip.
            self.table.deal(self.stock, [self.packets[self.dealer]])
            self.turn = self.dealer
        else:
            self.deal_packets()

    def reactions(self) -> Iterable[str]:
        return [f"react {call}" for call in self.options.calls_in_use()]

    def reaction_millis(self) -> int:
        return REACTION_MILLIS[self.options.calls]

    def captions(self, seat: int) -> Mapping[str, Msg]:
        calls = self.options.calls_in_use() if self.moment else ()
        captions = {f"react {call}": Msg(f"word.{call}") for call in calls}
        if calls and self.options.mode == "first":
            captions["react monsieur"] = Msg("caption.greeting")
        return captions

    def aim(self) -> Msg:
        fewest = "goal.fewest-cards" if self.options.caller else "goal.first-out"
        goals = {"last": fewest, "first": "goal.most-cards", "out": "goal.no-mistake"}
        return Msg(goals[self.options.mode])

    def _words(self, call: str) -> Msg:
        greets = call == "monsieur" and self.options.mode == "first"
        return Msg("bonjour-monsieur") if greets else Msg(f"call.{call}")

    def marks(self) -> list[Mark]:
        taken = [Mark(Msg("taken", count=len(cards)), cards.seat) for cards in self.taken if cards]
        return [*taken, *super().marks()]

    @verb(Arg("word"), reaction=True)
    def on_react(self, seat: int, call: str) -> None:
        self.reacted.add(seat)
        if call == self.options.call_for(self.pile.top):
            self.table.say(self._words(call), seat, transient=True)
            self.right(seat)
        else:
            self.table.say(Msg("wrong-call", call=self._words(call)), seat)
            self.wrong(seat)

    def keep_pile(self, seat: int) -> None:
        kept = self.taken if self.options.caller else self.packets
        self.table.move(self.pile.cards, self.pile, kept[seat])

    def count_or_go_on(self, best: Best) -> None:
        """Count the cards once a packet has run out, or the caller's deck, or the flips."""
        caller = self.options.caller
        held = dict(enumerate(map(len, self.taken if caller else self.packets)))
        if not (self.packets[self.dealer] if caller else all(self.packets)):
            self.end_by_count(best, held)
        elif self.out_of_flips():
            self.end_by_count(best, held, Msg("stopped"))
        else:
            self.pass_turn()


class Bonjour(GreetingGame):
    """The usual game: the slowest takes the pile, and the aim is to have no cards."""

    @classmethod
    def variant(cls, options: BonjourOptions) -> type[GreetingGame]:
        if options.mode == "first":
            return FirstWithCaller if options.caller else First
        return cls if options.mode == "last" else Out

    def right(self, seat: int) -> None:
        if len(slowest := self.yet_to_react()) == 1:
            self.take_pile(slowest[0])

    def wrong(self, seat: int) -> None:
        self.take_pile(seat)

    def on_time(self) -> None:
        if self.options.call_for(self.pile.top):
            self.take_pile(self.yet_to_react()[0])
        else:
            self.window_closed()

    def window_closed(self) -> None:
        self.count_or_go_on(min)


class First(CollectingGame[BonjourOptions], GreetingGame):
    """The quickest takes the pile."""


class FirstWithCaller(GreetingGame):
    """The quickest takes the pile, and with no packets there is nothing to pay or run out of."""

    def right(self, seat: int) -> None:
        self.take_pile(seat)

    def wrong(self, seat: int) -> None:
        """It costs only the seat's try."""

    def window_closed(self) -> None:
        self.count_or_go_on(max)


class Out(GreetingGame):
    """One mistake puts a seat out."""

    def right(self, seat: int) -> None:
        self._close_if_decided()

    def wrong(self, seat: int) -> None:
        self.put_out(seat)
        self._close_if_decided()

    def _close_if_decided(self) -> None:
        if len(self.in_play) == 1 or not self.yet_to_react():
            self.close_moment()
            self.window_closed()

    def on_time(self) -> None:
        late = self.yet_to_react()
        if self.options.call_for(self.pile.top) and len(late) < len(self.in_play):
            for seat in late:
                self.put_out(seat)
        self.window_closed()

    def put_out(self, seat: int) -> None:
        super().put_out(seat)
        if not self.options.caller:
            self.table.move(self.packets[seat].cards, self.packets[seat], self.stock)

    def window_closed(self) -> None:
        if len(self.in_play) == 1 or not any(self.packets):
            self.end_with_winners(self.in_play)
        elif self.out_of_flips():
            self.end_with_winners(self.in_play, Msg("stopped"))
        else:
            self.pass_turn()
