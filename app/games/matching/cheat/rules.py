"""Believe It or Not: lay cards face down and claim a rank, truly or not."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from app.engine import HAND_CARD, NOBODY, Arg, Card, Fact, Kind, Mark, Move, Msg, by_rank, rank, verb
from app.games.matching.cheat.options import CheatOptions
from app.games.matching.piles import shed_fours
from app.games.parts.ranks import step
from app.games.parts.shedding import FirstOutGame

DOUBT_MILLIS = 5000


class Claim(Fact, frozen=True):
    seat: int
    rank: str
    size: int

    @property
    def words(self) -> Msg:
        return Msg(f"so-many.{self.rank}", count=self.size)


class Due(Fact, frozen=True):
    rank: str  # what the seat on turn lays its cards as


class Cheat(FirstOutGame[CheatOptions]):
    """What both forms share: laying a group, and showing it."""

    id = "cheat"
    stock_kind = Kind.ASIDE

    @classmethod
    def variant(cls, options: CheatOptions) -> "type[Cheat]":
        return Countdown if options.ranks == "down" else SameRank

    def pack(self) -> list[Card]:
        return self.options.pack(self.players)

    def lay_out(self) -> None:
        super().lay_out()
        self.laying = self.table.seat_zones("laying", Kind.ROW)
        self.pile = self.table.zone("pile", Kind.PILE, NOBODY)
        self.group = self.table.zone("group", Kind.ROW, NOBODY)  # the latest, while it may be doubted
        self.ranks = "".join(dict.fromkeys(map(rank, self.pack())))
        self.table.sort(self.hands, by_rank())

    def deal_out(self, *, packet: int) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], packet=packet)
        self.named: str | None = None  # what the seat on turn lays its cards as, once that is known
        self.claim: Claim | None = None

    def cards_held(self, seat: int) -> int:
        return len(self.hands[seat]) + len(self.laying[seat])

    def nameable(self) -> Sequence[str]:
        return self.ranks

    def moves(self, seat: int) -> list[str]:
        if not self.named:
            return [f"name {each}" for each in self.nameable()]
        lays = [] if self._is_full(seat) else [f"lay {card}" for card in self.hands[seat]]
        closable = self.laying[seat] and not (self.options.exact and lays)
        return [*lays, "done"] if closable else lays

    def _is_full(self, seat: int) -> bool:
        return 0 < self.options.most <= len(self.laying[seat])

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.named:
            return None if move.verb == "name" else Msg("name-first")
        if move.verb == "lay":
            return Msg("group-full", count=self.options.most)
        if move.verb == "done":
            return Msg("group-short", count=self.options.most) if self.options.exact else Msg("group-empty")
        return None

    def prompt(self, seat: int) -> Msg:
        if not self.named:
            return Msg("prompt.name")
        ranks = Msg(f"all.{self.named}")
        if not self.laying[seat]:
            return Msg("prompt.lay", ranks=ranks)
        if self._is_full(seat) or not self.hands[seat]:
            return Msg("prompt.close")
        if self.options.exact:
            return Msg("prompt.fill", count=self.options.most - len(self.laying[seat]))
        return Msg("prompt.more", ranks=ranks)

    def captions(self, seat: int) -> dict[str, Msg]:
        if not self.named or not self.laying[seat]:
            return {}
        return {"done": Msg("say", claim=Claim(seat, self.named, len(self.laying[seat])).words)}

    def marks(self) -> list[Mark]:
        marks = []
        # A buried claim, here or in the log, would give away the rank that players are meant to remember.
        if self.claim and (self.group or (self.pile and not self.options.slips)):
            claim = self.claim
            text = Msg("claim", claim=claim.words, seat=claim.seat, rank=claim.rank, count=claim.size)
            marks.append(Mark(text, zone=self.group or self.pile, style="accent" if self.group else "plain"))
        if self.named:
            marks.append(Mark(Msg("due", ranks=Msg(f"all.{self.named}"), rank=self.named), style="accent"))
        return marks

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        if self.named:
            yield Due(self.named)

    @verb(HAND_CARD, to="laying")
    def on_lay(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.laying[seat])

    @verb()
    def on_done(self, seat: int) -> None:
        assert self.named
        laying = self.laying[seat]
        self.claim = Claim(seat, self.named, len(laying))
        self.remember(self.claim)
        self.bury_group()
        self.table.move(laying.cards, laying, self.group)
        self.table.say(Msg("claims", claim=self.claim.words), seat, transient=self.options.slips)
        if self.hands[seat]:
            self.group_laid(seat)
        elif self._show_group(self.claim):
            self.end_with_winners([seat])
        else:
            self._resolve_doubt(seat)

    @verb(reaction=True)
    def on_doubt(self, seat: int) -> None:
        assert self.claim
        self.table.say(Msg("verb.doubt"), seat)
        self._resolve_doubt(seat if self._show_group(self.claim) else self.claim.seat)

    def _show_group(self, claim: Claim) -> bool:
        true = all(rank(card) == claim.rank for card in self.group)
        self.table.turn(self.group)
        self.table.say(Msg("true") if true else Msg("false"), cards=self.group, transient=self.options.slips)
        self.table.rest()
        return true

    def _resolve_doubt(self, taker: int) -> None:
        self.take_pile(taker)
        self.pile_taken(taker)

    def bury_group(self) -> None:
        self.table.move(self.group.cards, self.group, self.pile)

    def take_pile(self, seat: int) -> None:
        if count := len(self.group) + len(self.pile):
            self.table.say(Msg("takes-cards", count=count), seat)
        for heap in (self.group, self.pile):
            self.table.move(heap.cards, heap, self.hands[seat])

    @abstractmethod
    def group_laid(self, seat: int) -> None:
        """The seat has closed a group, and still holds cards."""

    @abstractmethod
    def pile_taken(self, taker: int) -> None:
        """A group has been shown, and the taker has picked up the pile."""


class Countdown(Cheat):
    """The rank falls with every group, and anybody may doubt."""

    def deal(self) -> None:
        self.deal_out(packet=2)
        self.due = self.ranks[-1]
        self._open_turn(self.turn)

    def _open_turn(self, seat: int) -> None:
        self.turn = seat
        self.named = None if self.options.slips else self.due
        self.undecided: list[int] = []

    def _next_rank(self) -> None:
        if self.moment:
            self.close_moment()
        self.bury_group()
        self.due = step(self.due, -1, self.ranks)
        self._open_turn(self.left_of(self.turn))

    def waiting(self) -> Sequence[int]:
        return self.undecided or (self.turn,)

    def moves(self, seat: int) -> list[str]:
        return ["doubt", "pass"] if self.undecided else super().moves(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.undecided:
            return Msg("decide-first")
        return Msg("nothing-to-doubt") if move.verb in ("doubt", "pass") else super().objection(seat, move)

    def prompt(self, seat: int) -> Msg:
        if self.undecided and self.claim:
            return Msg("prompt.believe", seat=self.claim.seat, claim=self.claim.words)
        return super().prompt(seat) if self.named else Msg("prompt.recall")

    def group_laid(self, seat: int) -> None:
        self.named = None
        self.undecided = [other for other in self.seats if other != seat]
        self.open_moment(DOUBT_MILLIS, reaction=1500)

    def pile_taken(self, taker: int) -> None:
        self._next_rank()

    def on_time(self) -> None:
        self._next_rank()

    @verb()
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("verb.pass"), seat, transient=True)
        self.undecided.remove(seat)
        if not self.undecided:
            self._next_rank()

    @verb(Arg("rank"))
    def on_name(self, seat: int, named: str) -> None:
        if named == self.due:
            self.named = named
            return
        self.table.say(Msg("slip", seat=seat, ranks=Msg(f"all.{named}")))
        self.take_pile(seat)
        self._open_turn(self.left_of(seat))


class SameRank(Cheat):
    """One rank is claimed for a whole round, and only the next seat may doubt."""

    @classmethod
    def is_real_time(cls, options: CheatOptions) -> bool:
        return False  # nobody races that seat

    def lay_out(self) -> None:
        super().lay_out()
        self.fours = self.table.zone("fours", Kind.REVIEW)

    def deal(self) -> None:
        self.deal_out(packet=1)
        self._open_round(self.dealer, shedding=self.deal_order())

    def _open_round(self, opener: int, *, shedding: Sequence[int]) -> None:
        self.turn, self.named = opener, None
        for seat in shedding:
            shed_fours(self.table, self.hands[seat], self.fours)
        if winners := [seat for seat in shedding if not self.hands[seat]]:
            self.end_with_winners(winners)

    def nameable(self) -> list[str]:
        gone = set(map(rank, self.fours))
        return [each for each in self.ranks if each not in gone]

    def _may_doubt(self, seat: int) -> bool:
        return bool(self.group) and not self.laying[seat]

    def moves(self, seat: int) -> list[str]:
        return super().moves(seat) + (["doubt"] if self._may_doubt(seat) else [])

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "doubt":
            return Msg("believed-already") if self.group else Msg("nothing-to-doubt")
        if move.verb == "name" and not self.named:
            return Msg("rank-gone")
        return super().objection(seat, move)

    def prompt(self, seat: int) -> Msg:
        if self._may_doubt(seat):
            return Msg("prompt.add-or-doubt", ranks=Msg(f"all.{self.named}"))
        return super().prompt(seat)

    def group_laid(self, seat: int) -> None:
        self.turn = self.left_of(seat)

    def pile_taken(self, taker: int) -> None:
        self._open_round(self.left_of(taker), shedding=[taker])

    @verb(Arg("rank"))
    def on_name(self, seat: int, named: str) -> None:
        self.named = named
