"""One bout: the lead, the defence, throwing in and transferring."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial

from app.engine import HAND_CARD, NOBODY, Arg, Card, Fact, Kind, Msg, rank, suit, verb
from app.games.durak.durak.facts import BoutState
from app.games.durak.durak.leads import Lead, lead_rule
from app.games.durak.durak.options import DurakOptions
from app.games.durak.durak.pairs import face_up, pairs_in, ranks_among
from app.games.durak.fool_game import FoolGame
from app.games.parts.beating import beats
from app.games.parts.seats import round_from

TABLE_CARD = Arg.card("table")


class Ending(Enum):
    BEATEN_OFF = auto()
    TAKEN = auto()
    PENALTY = auto()


def is_guarded(attack: Card, card: Card, options: DurakOptions) -> bool:
    """Whether the rule that only a spade beats a spade stands in the card's way."""
    return options.spades != "plain" and suit(attack) == "S" != suit(card)


class Bout(FoolGame[DurakOptions]):
    bouts: int  # finished in this deal
    pass_cards: set[Card]  # the trumps that have been shown in this deal

    def lay_out(self) -> None:
        super().lay_out()
        self.pairs = self.table.zone("table", Kind.PAIRS)
        self.discard = self.table.zone("discard", Kind.PILE, NOBODY)

    def begin_bout(self, place: int) -> None:
        self.leading = True
        self.taking = False
        self.passed: set[int] = set()
        self.give_turn(place)

    @abstractmethod
    def end_bout(self, ending: Ending, picker: int | None = None) -> None:
        """Clear the table, to the picker's hand if there is one, and go on with the deal."""

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield BoutState(self.defender, self.leading, self.taking)

    # Who is who.

    def give_turn(self, place: int) -> None:
        """Assign the roles from this seat on. With teams a seat that is out is played by a partner."""
        places = self.seats if self.options.teams else self.in_play
        first, second, third, *_ = round_from(place, self.players, places) * 2
        self.defender_place = second
        self.attacker, self.defender, self.follower = map(self._player_at, (first, second, third))

    def _player_at(self, place: int) -> int:
        return round_from(place, self.players, self.in_play.intersection(self.side_of(place)))[0]

    def throwers(self) -> list[int]:
        """Clockwise from the attacker."""
        allowed = {
            "all": self.in_play.difference(self.side_of(self.defender)),
            "neighbours": {self.attacker, self.follower},
            "attacker": {self.attacker},
            "none": set(),
        }
        return round_from(self.attacker, self.players, allowed[self.options.throw_in])

    def active_throwers(self) -> list[int]:
        """The throwers who may throw in now. What they hold plays no part, so it gives nothing away."""
        if self.leading or self.room() <= 0 or (self.taking and not self.options.after_take):
            return []
        waiting = [seat for seat in self.throwers() if self.hands[seat] and seat not in self.passed]
        order = self.options.throw_order
        one_by_one = order == "clockwise" or (order == "attacker-first" and self.attacker in waiting)
        return waiting[:1] if one_by_one else waiting

    def waiting(self) -> Sequence[int]:
        if self.leading:
            return [self.attacker]
        return self.active_throwers() if self.is_quiet() else [self.defender]

    def movers(self) -> Sequence[int]:
        return list(dict.fromkeys([*self.waiting(), *self.active_throwers()]))

    # How the table stands.

    def attacks(self) -> list[Card]:
        return [pair.attack for pair in pairs_in(self.pairs)]

    def unbeaten(self) -> list[Card]:
        return [pair.attack for pair in pairs_in(self.pairs) if not pair.beaten]

    def is_quiet(self) -> bool:
        return self.taking or not self.unbeaten()

    def limit(self) -> float:
        return 5 if self.options.first_five and not self.discard else self.options.limit or math.inf

    def room(self) -> int:
        """How many more attack cards the bout can take."""
        spare = len(self.hands[self.defender]) - len(self.unbeaten())
        return int(min(self.limit() - len(self.attacks()), spare))

    # What may be done.

    def moves(self, seat: int) -> Iterator[str]:
        if self.leading:
            return self.leads()
        return self.answers() if seat == self.defender else self.throws(seat)

    def offer(self, seat: int, move: str, fits: Callable[[Card], bool]) -> list[str]:
        """The move, completed with each card of the seat's hand that fits."""
        return [f"{move} {card}" for card in self.hands[seat] if fits(card)]

    def leads(self) -> Iterator[str]:
        plays = self.offer(self.attacker, "play", self.may_lead)
        yield from plays
        if self.lead().is_whole(self.pairs.cards, self.longest_lead()):
            yield "done"
        elif not plays:
            yield "pass"  # for want of a pair, where only pairs are led

    def lead(self) -> Lead:
        holds, has_passed = len(self.hands[self.defender]), self.attacker in self.passed
        return lead_rule(self.options.lead, defender_holds=holds, has_passed=has_passed)

    def longest_lead(self) -> int:
        return len(self.pairs) + min(self.room(), len(self.hands[self.attacker]))

    def may_lead(self, card: Card) -> bool:
        hand = self.hands[self.attacker].cards
        return self.lead().may_add(card, self.pairs.cards, hand, self.longest_lead())

    def answers(self) -> Iterator[str]:
        for attack in self.unbeaten():
            yield from self.offer(self.defender, f"beat {attack}", partial(self.may_beat, attack))
        if not self.bar_to_transfer():
            yield from self.offer(self.defender, "transfer", self.may_transfer)
        if self.options.pass_card and not self.bar_to_showing():
            yield from self.offer(self.defender, "show", self.may_show)
        yield "take"

    def may_beat(self, attack: Card, card: Card) -> bool:
        return self.is_stronger(card, attack) and not is_guarded(attack, card, self.options)

    def is_stronger(self, card: Card, attack: Card) -> bool:
        return beats(card, attack, self.trump_of(self.defender))

    def may_transfer(self, card: Card) -> bool:
        return rank(card) == rank(self.unbeaten()[0])

    def may_show(self, card: Card) -> bool:
        is_trump = suit(card) == self.trump_of(self.defender)
        return is_trump and self.may_transfer(card) and card not in self.pass_cards

    def bar_to_transfer(self) -> Msg | None:
        """What rules out a transfer now, whatever the card."""
        if bar := self._bar_to_handing_on():
            return bar
        holds = len(self.hands[self.follower])
        sent_back = self.options.refusal and len(self.in_play) == 2 and not self.stock and not holds
        if holds <= len(self.unbeaten()) and not sent_back:
            return Msg("no-transfer.short-hand", seat=self.follower)
        return None

    def bar_to_showing(self) -> Msg | None:
        """A pass card adds nothing to the table, so the follower needs one card fewer."""
        if bar := self._bar_to_handing_on():
            return bar
        if len(self.hands[self.follower]) < len(self.unbeaten()):
            return Msg("no-transfer.short-hand", seat=self.follower)
        return None

    def _bar_to_handing_on(self) -> Msg | None:
        options, unbeaten = self.options, self.unbeaten()
        if options.transfer == "no":
            return Msg("no-transfer.off")
        if options.transfer == "yes" and len(unbeaten) < len(self.pairs):
            return Msg("no-transfer.beaten")
        if not options.first_transfer and not self.bouts:
            return Msg("no-transfer.first-bout")
        if len(ranks_among(unbeaten)) > 1:
            return Msg("no-transfer.mixed")
        return Msg("no-transfer.full") if len(self.attacks()) >= self.limit() else None

    def throws(self, seat: int) -> Iterator[str]:
        yield from self.offer(seat, "play", self.may_throw)
        if self.is_quiet():
            yield "pass"

    def may_throw(self, card: Card) -> bool:
        return rank(card) in self.open_ranks()

    def open_ranks(self) -> set[str]:
        return ranks_among(self.attacks() if self.options.throw_ranks == "attack" else face_up(self.pairs))

    # The moves.

    @verb(HAND_CARD, to="table")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pairs, slot=self.free_slot())
        self.attacked()

    @verb(idle=True)
    def on_done(self, seat: int) -> None:
        self.close_lead()

    @verb(TABLE_CARD, HAND_CARD, to="table")
    def on_beat(self, seat: int, attack: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pairs, slot=self.slot_of(attack))
        self.passed.clear()

    @verb(HAND_CARD, to="table")
    def on_transfer(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pairs, slot=self.free_slot())
        self.transferred()

    @verb(HAND_CARD)
    def on_show(self, seat: int, card: Card) -> None:
        self.pass_cards.add(card)
        self.table.say(Msg("call.show"), seat, cards=[card])
        self._hand_on()

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("call.take"), seat)
        self.taking = True
        self.passed.clear()

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(self.pass_call(), seat)
        self.passed.add(seat)
        if self.leading:
            self.give_turn(self.defender_place)

    def after_move(self) -> None:
        if not self.waiting():
            if self.taking:
                self.end_bout(Ending.TAKEN, self.defender)
            else:
                self.end_bout(Ending.BEATEN_OFF)

    def free_slot(self) -> int:
        return len(self.attacks())

    def slot_of(self, attack: Card) -> int:
        """The slot of an attack card; of two copies, the earlier one that is unbeaten."""
        return next(pair.slot for pair in pairs_in(self.pairs) if pair.attack == attack and not pair.beaten)

    def attacked(self) -> None:
        if self.leading and len(self.pairs) == max(self.lead().sizes(self.longest_lead())):
            self.close_lead()

    def close_lead(self) -> None:
        self.leading = False
        self.passed.clear()

    def transferred(self) -> None:
        self.table.say(Msg("call.transfer"), self.defender)
        self._hand_on()

    def _hand_on(self) -> None:
        self.passed.clear()
        self.give_turn(self.defender_place)

    def pass_call(self) -> Msg:
        if self.leading:
            return Msg("call.no-pair")
        return Msg("call.no-more") if self.taking else Msg("call.beaten")
