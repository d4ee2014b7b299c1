from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Card, Msg, between
from app.games.matching.piles import pack_of
from app.games.parts.shedding import SheddingOptions


class CheatOptions(SheddingOptions):
    seats = range(2, 13)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "countdown": {},
        "threes": {"most": 3},
        "same-rank": {"deck": 36, "ranks": "same", "most": 4},
    }

    move_limit: int = between(1, 10000, default=5000)
    deck: Literal["auto", 36, 52, 104] = "auto"
    ranks: Literal["down", "same"] = "down"
    most: int = between(0, 8, default=0)
    exact: bool = False
    slips: bool = False

    def objection(self, players: int) -> Msg | None:
        if self.exact and not self.most:
            return Msg("clash.exact")
        if self.ranks == "down":
            return Msg("clash.down-seats") if players < 3 else None
        if self.slips:
            return Msg("clash.slips")
        if self.deck not in (36, 52):
            return Msg("clash.same-deck")
        return Msg("clash.same-seats") if players > 6 else None

    def pack(self, players: int) -> list[Card]:
        if self.deck != "auto":
            return pack_of(self.deck)
        if players == 6:
            return pack_of(52 if self.most else 104)
        # With nine ranks, each of three seats would claim the same three for ever.
        return pack_of(52 if players == 3 else 36 if players < 6 else 104)
