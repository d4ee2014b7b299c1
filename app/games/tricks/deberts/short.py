"""The short game: each deal is played for a stake of game points, which a dave raises."""

from collections.abc import Iterable, Iterator, Mapping

from app.engine import Arg, Fact, Item, Mark, Move, Msg, verb
from app.games.tricks.deberts.base import DebertsBase
from app.games.tricks.deberts.facts import Stake
from app.games.tricks.deberts.scoring import DealResult
from app.games.tricks.deberts.sides import RowDraft, Side


class ShortGame(DebertsBase):
    unit = "game-points"

    def deal(self) -> None:
        super().deal()
        self.stake = self.asked_stake = 1
        self.asker: int | None = None  # of the latest dave
        self.to_answer: list[int] = []

    @property
    def raised_stake(self) -> int:
        return self.stake * 2 if self.options.dave == "geometric" else self.stake + 1

    def waiting(self) -> list[int]:
        return self.to_answer[:1] or [self.turn]

    def moves(self, seat: int) -> Iterable[str]:
        return ["accept", "resign"] if self.to_answer else super().moves(seat)

    def extra_moves(self, seat: int) -> Iterator[str]:
        yield from super().extra_moves(seat)
        if not self._why_no_dave(seat):
            yield from self.daves()

    def daves(self) -> Iterable[str]:
        return ["dave"]

    def _why_no_dave(self, seat: int) -> Msg | None:
        if self.options.dave == "off":
            return Msg("no-dave.off")
        if self.stake >= self.options.target:
            return Msg("no-dave.high-enough")
        return Msg("no-dave.twice") if self.asker in self.side_of(seat).seats else None

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.to_answer:
            return Msg("answer-dave-first")
        if move.verb in ("accept", "resign"):
            return Msg("no-dave.to-answer")
        if move.verb == "dave" and not self.bidding:
            return self._why_no_dave(seat) or Msg("no-dave.amount", low=self.stake + 1, high=2 * self.stake)
        return super().objection(seat, move)

    def prompt(self, seat: int) -> Msg:
        if self.to_answer:
            return Msg("prompt.dave", count=self.asked_stake, stake=self.stake)
        return super().prompt(seat)

    def captions(self, seat: int) -> Mapping[str, Msg]:
        captions = dict(super().captions(seat))
        if "dave" in self.legal()[seat]:
            captions["dave"] = Msg("caption.dave", count=self.raised_stake)
        return captions

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield Mark(Msg("stake", count=self.stake), style="chips")
        if self.asker is not None:
            yield Mark(Msg("asked-dave"), self.asker)

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield Stake(self.stake, self.asked_stake)

    @verb(confirm=True)
    def on_dave(self, seat: int) -> None:
        self.table.say(Msg("call.dave"), seat)
        self.ask(seat, self.raised_stake)

    def ask(self, seat: int, stake: int) -> None:
        self.asker, self.asked_stake, self.to_answer = seat, stake, list(self.rivals(seat).values())

    @verb()
    def on_accept(self, seat: int) -> None:
        self.table.say(Msg("call.accept"), seat)
        self.stake, self.to_answer = self.asked_stake, []

    @verb(confirm=True)
    def on_resign(self, seat: int) -> None:
        self.table.say(Msg("call.resign"), seat)
        self.to_answer.remove(seat)
        if not self.to_answer:
            self.resigned_to(self.turn)

    def resigned_to(self, asker: int) -> None:
        notes = Msg("note.resigned", seat=asker), Msg("stake", count=self.stake)
        draft = self.new_draft(*notes, itemised=False)
        draft.add(self.side_of(asker), Msg("item.stake"), self.stake)
        self.close_deal(draft, asker)

    @property
    def level_is_bait(self) -> bool:
        return False

    def itemise(self, side: Side) -> list[Item]:
        """The deal's points decide who wins it, and add nothing to a total."""
        worths = [Item(Msg("item.worth", item=text, count=n), None, lost) for text, n, lost in side.items()]
        return [*worths, Item(Msg("item.in-all", count=side.points))]

    def score(self, outcome: DealResult, draft: RowDraft) -> None:
        if outcome.result == "made":
            draft.add(outcome.maker, Msg("item.stake"), self.stake)
        elif outcome.result == "bait" and self.options.short_bait:
            for side in outcome.best_defenders:
                draft.add(side, Msg("item.double-stake"), 2 * self.stake)
        elif outcome.result == "bait" and len(outcome.best_defenders) == 1:
            draft.add(outcome.defenders[0], Msg("item.stake"), self.stake)
        else:
            draft.notes.append(Msg("note.draw"))
        draft.notes.append(Msg("stake", count=self.stake))


class NamedStakeGame(ShortGame):
    """A dave names the new stake, up to double the present one."""

    @property
    def amounts(self) -> range:
        return range(self.stake + 1, 2 * self.stake + 1)

    def daves(self) -> Iterable[str]:
        return [f"dave {amount}" for amount in self.amounts]

    def captions(self, seat: int) -> Mapping[str, Msg]:
        captions = dict(super().captions(seat))
        # More would crowd the table as buttons; moves without captions get a chooser.
        if len(self.amounts) <= 2 and f"dave {self.amounts[0]}" in self.legal()[seat]:
            captions |= {f"dave {amount}": Msg("caption.dave", count=amount) for amount in self.amounts}
        return captions

    # Optional only so that a bare `dave` is told what it lacks.
    @verb(Arg("number"), optional=1, confirm=True)
    def on_dave(self, seat: int, amount: int = 0) -> None:
        self.table.say(Msg("caption.dave", count=amount), seat)
        self.ask(seat, amount)
