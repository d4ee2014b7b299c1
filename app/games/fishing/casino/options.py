from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from app.engine import Msg, Options, Refused, between, deck, of_rank
from app.games.fishing.values import PLAIN, Values
from app.games.parts.seats import partnerships

_ROYAL_RANKS = {"J": (11,), "Q": (12,), "K": (13,), "A": (1, 14)}
ROYAL: Values = {**PLAIN, **{card: both for r, both in _ROYAL_RANKS.items() for card in of_rank(deck(), r)}}
BIG_CASINOS: Values = {**ROYAL, "2S": (2, 15), "TD": (10, 16)}


class CasinoOptions(Options):
    seats = (2, 3, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "strict": {"target": 11, "sweeps": False},
        "short": {"target": 6, "sweeps": False},
        "royal": {"royal": True},
        "spade": {"spades": True, "target": 61},
    }

    target: int = between(1, 121, default=21)
    sweeps: bool = True
    claims: bool = True
    royal: bool = False
    big_casinos: bool = False
    spades: bool = False
    partners: bool = True
    hand: Literal[4, 6] = 4
    winner_deals: bool = False
    max_deals: int = between(1, 200, default=50)

    def irrelevant(self, players: int) -> set[str]:
        matters = {"partners": players == 4, "hand": players != 3, "big_casinos": self.royal}
        return {name for name, does in matters.items() if not does}

    def sides(self, players: int) -> list[list[int]]:
        return partnerships(players) if self.partners and players == 4 else super().sides(players)

    def check_totals(self, players: int, totals: Sequence[int]) -> None:
        super().check_totals(players, totals)
        if any(totals[side[0]] != totals[side[-1]] for side in self.sides(players)):
            raise Refused(Msg("record.partners-totals"))

    def card_values(self) -> Values:
        if not self.royal:
            return PLAIN
        return BIG_CASINOS if self.big_casinos else ROYAL
