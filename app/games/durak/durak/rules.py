"""A deal of Durak with no twist: dealing, who leads, and what happens between bouts."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine import Card, Cell, Disclosure, Mark, Msg, Shows, Verdict, Zone, deck, of_rank
from app.games.durak.durak.advice import ExplainedBout
from app.games.durak.durak.bout import Ending
from app.games.durak.durak.dealing import DEALINGS, Dealing
from app.games.durak.durak.pairs import pairs_in
from app.games.durak.durak.score import SCORINGS
from app.games.durak.durak.trumps import trump_rule
from app.games.durak.trump_game import CardShown
from app.games.parts.seats import round_from, seats_with

NINE = "9D"
OVERLOAD = 52
IDLE_BOUTS = 60


class PlainDurak(ExplainedBout):
    id = "durak"

    def pack(self) -> list[Card]:
        return deck(self.options.deck, copies=self.options.packs)

    def lay_out(self) -> None:
        self.trumps = trump_rule(self.options)(self)
        self.dealing = DEALINGS.get(self.options.deal, Dealing)(self.trumps)
        super().lay_out()
        self.scoring = SCORINGS[self.options.scoring](self)
        self.lowest_wins, self.unit = self.scoring.lowest_wins, self.scoring.unit
        self.last_fool: int | None = None
        self.first_out: int | None = None

    def aim(self) -> Msg:
        return Msg(f"goal.{self.unit}")

    def trump_of(self, seat: int) -> str | None:
        return self.trumps.of(seat)

    def draw(self, target: Zone, count: int = 1, *, slot: int | None = None) -> None:
        self.trumps.before_drawing(count)
        super().draw(target, count, slot=slot)

    def trump_marks(self) -> list[Mark]:
        return self.trumps.marks()

    def marks(self) -> list[Mark]:
        marks = [*super().marks(), *self.scoring.marks()]
        return marks if self.over else [*marks, *self.roles()]

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("holds-nine", lambda cards: cards == [NINE])
        yield Shows("call.show")

    # The deal.

    def begin_deal(self, dealer: int) -> None:
        self.bouts = 0
        self.pass_cards = set()
        self.idle_bouts = 0  # in a row, with nothing discarded
        self.scoring.begin_deal()
        super().begin_deal(dealer)

    def deal(self) -> None:
        self.hand_out()
        self.begin_bout(self.first_attacker())

    def hand_out(self) -> None:
        self.dealing.hand_out()

    def first_attacker(self) -> int:
        options = self.options
        rule = options.first if self.last_fool is None or options.later == "same" else options.later
        nines = [seat for seat in self.deal_order() if NINE in self.hands[seat]]
        match rule:
            case "nine" if nines:
                self.claim_lead(CardShown(nines[0], NINE), Msg("holds-nine"))
                return nines[0]
            case "nine" | "lowest-trump":
                return self.find_lowest_trump()
            case "at-fool":
                return self.left_of(self.dealer, -1)
            case "first-out" if self.first_out is not None:
                return self.first_out
        return self.left_of(self.dealer)

    # After a bout.

    def end_bout(self, ending: Ending, picker: int | None = None) -> None:
        self.table.rest()
        # A card thrown at this bout must not arrive as the lead of the next.
        crowded_out = ending is Ending.TAKEN and self.room() <= 0
        self.cut_off(Msg("no-room.over") if crowded_out else Msg("bout-over"))
        self.bouts += 1
        self.scoring.count_bout(ending)
        sixes_taken = ending is Ending.TAKEN and len(of_rank(self.unbeaten(), "6")) >= 2
        decorated = picker if sixes_taken else None
        self.clear(ending, picker)
        if picker is not None and self.options.packs == 2 and self.held(picker) >= OVERLOAD:
            self.name_fool(picker, decorated, Msg("overloaded", seat=picker))
            return
        others = round_from(self.attacker, self.players, self.in_play - {self.defender})
        self.refill([*others, self.defender])
        self.trumps.after_drawing()
        self.go_out([*others, self.defender])
        if self.is_decided():
            self.name_fool(self.find_fool(self.defender), decorated)
        elif self.idle_bouts >= IDLE_BOUTS:
            self.end_with_fool(None, Msg("stopped"))
        else:
            self.next_bout(self.defender_place + 1 if picker == self.defender else self.defender_place)

    def clear(self, ending: Ending, picker: int | None) -> None:
        discarded = len(self.discard)
        if picker is None:
            self.trumps.after_defence(self.pairs)
            self.table.note(Msg("log.beaten-off", seat=self.defender))
            self.clear_beaten_off()
        else:
            positions = self.positions_taken() if ending is Ending.TAKEN else range(len(self.pairs))
            self.table.note(Msg("log.picks-up", seat=picker, count=len(positions)))
            self.table.move_at(positions, self.pairs, self.hands[picker])
            self.table.draw(self.pairs, self.discard, len(self.pairs))
        self.idle_bouts = self.idle_bouts + 1 if len(self.discard) == discarded else 0

    def clear_beaten_off(self) -> None:
        self.table.draw(self.pairs, self.discard, len(self.pairs))

    def positions_taken(self) -> Sequence[int]:
        """The cards that a taker picks up. The rest are discarded."""
        if self.options.partial:
            return [pair.position for pair in pairs_in(self.pairs) if not pair.beaten]
        return range(len(self.pairs))

    def refill(self, seats: Sequence[int]) -> None:
        self.draw_up(seats, self.options.hand)

    def next_bout(self, place: int) -> None:
        """The deal goes on, and the turn comes to this place."""
        self.begin_bout(place)

    # The end of a deal.

    def is_decided(self) -> bool:
        """Whether at most one side is still in play."""
        return not self.in_play or self.in_play.issubset(self.side_of(min(self.in_play)))

    def find_fool(self, last_defender: int) -> int | None:
        if self.in_play:
            return round_from(last_defender, self.players, self.in_play)[0]
        return None if self.options.draws else last_defender

    def name_fool(self, fool: int | None, decorated: int | None, *notes: Msg) -> None:
        """`decorated` has just taken two unbeaten sixes."""
        if fool is not None and fool == decorated:
            notes = (*notes, Msg("fool-with-epaulettes", seat=fool))
            self.table.say(notes[-1])
        self.end_with_fool(fool, *notes)

    def end_with_fool(self, fool: int | None, *notes: Msg) -> None:
        self.last_fool, self.first_out = fool, next(iter(self.gone_out), None)
        super().end_with_fool(fool, *notes)

    def cell(self, seat: int, *, is_fool: bool) -> Cell:
        return self.scoring.cell(seat, is_fool)

    def finish(self, winners: Iterable[int] | None = None, verdict: Verdict | None = None) -> None:
        super().finish(self.scoring.winners() if winners is None else winners, verdict)

    def reason(self) -> Msg:
        level = seats_with(self.totals[self.winners[0]], self.totals)
        return super().reason() if level == self.winners else Msg("why.higher-epaulettes")
