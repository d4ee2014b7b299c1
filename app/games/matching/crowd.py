"""Games in which a large table needs the large deck."""

from typing import ClassVar, Literal

from app.engine import Msg
from app.games.parts.shedding import SheddingOptions


class CrowdOptions(SheddingOptions):
    most_seats_for_36: ClassVar[int]

    deck: Literal[36, 52] = 36

    def objection(self, players: int) -> Msg | None:
        crowded = self.deck == 36 and players > self.most_seats_for_36
        return Msg("needs-52", count=self.most_seats_for_36) if crowded else None
