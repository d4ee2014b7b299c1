"""What every game of this family has: hands, and chips."""

from collections.abc import Iterable
from typing import ClassVar

from app.engine import CardGame, Kind, Mark
from app.engine.audience import Audience
from app.engine.options import OptionsT
from app.games.parts.chips import Chips
from app.games.parts.seats import round_from


class ChipGame(CardGame[OptionsT]):
    hands_seen_by: ClassVar[Audience | None] = None  # by default each hand is seen by its owner
    unit = "chips"

    def lay_out(self) -> None:
        self.chips = Chips(self.players)
        self.hands = self.table.seat_zones("hand", Kind.HAND, self.hands_seen_by)

    def marks(self) -> Iterable[Mark]:
        return self.chips.marks()

    def holders(self, first: int) -> list[int]:
        """The seats that have cards, clockwise from `first`."""
        return round_from(first, self.players, [seat for seat in self.seats if self.hands[seat]])
