"""A deal played to its end: made, bait or hanging bait."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.engine import Msg, Occasion
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.deberts.sides import RowDraft, Side

# Whether a side's nth bait, or its nth deal without a trick, costs the penalty.
IS_CHARGED: Mapping[str, Callable[[int], bool]] = {
    "every": lambda nth: True,
    "every-second": lambda nth: nth % 2 == 0,
    "every-third": lambda nth: nth % 3 == 0,
    "from-second": lambda nth: nth >= 2,
    "from-third": lambda nth: nth >= 3,
}


class DealResult(NamedTuple):
    result: Literal["made", "bait", "level"]
    maker: Side
    defenders: Sequence[Side]  # best first

    @property
    def best_defenders(self) -> list[Side]:
        return [side for side in self.defenders if side.points == self.defenders[0].points]


def compare(maker: Side, defenders: Sequence[Side], *, level_is_bait: bool) -> DealResult:
    """The maker against the best defender alone. Defenders with equal points keep their order."""
    ranked = sorted(defenders, key=lambda side: -side.points)
    lead = maker.points - ranked[0].points
    if lead > 0:
        return DealResult("made", maker, ranked)
    return DealResult("bait" if lead < 0 or level_is_bait else "level", maker, ranked)


def shares(amount: int, sharers: int) -> list[int]:
    """Equal shares, with the points left over going one each to the first."""
    each, over = divmod(amount, sharers)
    return [each + (place < over) for place in range(sharers)]


@dataclass(slots=True)
class BaitAccount:
    """The baits, hanging points and trickless deals that one deal leaves to the next."""

    options: DebertsOptions
    baits: list[int]  # by seat
    hanging: list[int] = field(default_factory=list)  # lots, oldest first
    trickless: Counter[int] = field(default_factory=Counter)  # by seat, where their number matters

    def record(self, outcome: DealResult, draft: RowDraft) -> None:
        """Count a bid made or a bait, and mark it on the sheet."""
        maker = outcome.maker
        if outcome.result == "made":
            draft.count(maker, "bids-made")
        elif outcome.result == "bait":
            for seat in maker.seats:
                self.baits[seat] += 1
            draft.count(maker, "baits")
            draft.pencil(maker, Msg("pencil.bait", count=self.baits[maker.seats[0]]))
            draft.notes.append(Msg("note.bait"))
            draft.occasion = Occasion("bait", maker.seats, Msg("note.bait"))

    def score(self, outcome: DealResult, draft: RowDraft) -> None:
        """Move the maker's points and the hanging points to where they are due, then charge the penalties."""
        maker = outcome.maker
        if outcome.result == "made":
            draft.add(maker, Msg("item.from-hanging"), self._take_due())
        elif outcome.result == "bait":
            self._share_bait(outcome, draft)
        else:
            self.hanging.append(maker.points)
            draft.add(maker, Msg("item.hangs"), -maker.points)
            draft.pencil(maker, Msg("pencil.hanging", count=maker.points))
            draft.notes.append(Msg("note.hanging", count=maker.points))
            draft.occasion = Occasion("hanging", maker.seats, Msg("hanging-bait"))
        for side in (maker, *outcome.defenders):
            if not side.tricks:
                self._charge_no_tricks(side, draft)

    def _charge_no_tricks(self, side: Side, draft: RowDraft) -> None:
        penalty, charged = self.options.no_trick_penalty, self.options.no_trick_charged
        if penalty and charged != "every":
            self.trickless.update(side.seats)
            draft.pencil(side, Msg("pencil.no-tricks", count=self.trickless[side.seats[0]]))
        if IS_CHARGED[charged](self.trickless[side.seats[0]]):
            draft.add(side, Msg("item.no-tricks"), -penalty)

    def _share_bait(self, outcome: DealResult, draft: RowDraft) -> None:
        maker = outcome.maker
        sharers = outcome.defenders if self.options.bait_split else outcome.best_defenders
        # The two sums are shared as one, and told apart only on the sheet.
        whole = shares(maker.points + self._take_due(), len(sharers))
        for side, share, of_bait in zip(sharers, whole, shares(maker.points, len(sharers)), strict=True):
            draft.add(side, Msg("item.from-bait"), of_bait)
            draft.add(side, Msg("item.from-hanging"), share - of_bait)
        draft.add(maker, Msg("item.bait"), -maker.points)
        charged = self.options.bait_charged
        if IS_CHARGED[charged](self.baits[maker.seats[0]]):
            text = Msg("item.third-bait") if charged == "every-third" else Msg("item.bait-penalty")
            draft.add(maker, text, -self.options.bait_penalty)

    def _take_due(self) -> int:
        lots = 1 if self.options.hanging == "queue" else len(self.hanging)
        due, self.hanging = self.hanging[:lots], self.hanging[lots:]
        return sum(due)
