from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from app.engine import Msg, Options, Refused, between
from app.games.parts.seats import partnerships

_KLABOR = {"meld_trick": True, "seven_wins": True, "claim": "off", "both_out": "higher"}
_CLUB = {"both_out": "higher", "bait_penalty": 100, "bait_split": False}
_IRRELEVANT_IN_MODE = {
    "points": ("short_bait", "dave"),
    "short": ("bait_split", "hanging", "bait_penalty", "no_trick_penalty", "claim", "four_sevens", "deals"),
    "fifty": ("short_bait", "dave", "claim", "both_out", "deals"),
}
# An option that only says how another works, and that other.
_REFINES = {
    "bait_charged": "bait_penalty",
    "no_trick_charged": "no_trick_penalty",
    "exchange_by": "exchange",
    "dave_amount": "dave",
}


class DebertsOptions(Options):
    seats = (2, 3, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "moscow": {},
        "kharkov": {"meld_tie": "first"},
        "kharkov-club": {
            **_CLUB,
            "meld_tie": "first",
            "bait_charged": "from-third",
            "no_trick_penalty": 50,
            "seven_wins": True,
        },
        "301": {"target": 301},
        "1001": {**_CLUB, "target": 1001, "no_trick_penalty": 100},
        "short": {"mode": "short", "target": 9},
        "short-bait": {"mode": "short", "target": 9, "short_bait": True},
        "with-fifty": {"mode": "fifty", "target": 250},
        "klabor": {**_KLABOR, "must_beat": "all", "declare": "manual", "fifty_length": 5},
        "odesa": {
            **_KLABOR,
            "obliged": True,
            "shared_melds": False,
            "bait_split": False,
            "bait_penalty": 100,
            "no_trick_penalty": 100,
        },
    }

    mode: Literal["points", "short", "fifty"] = "points"
    target: int = between(1, 2001, default=501)
    deals: int = between(0, 99, default=0)
    partners: bool = True
    deck: Literal[32, 24] = 32
    obliged: bool = False
    forced_suit: bool = False
    exchange: bool = True
    exchange_by: Literal["anyone", "maker"] = "anyone"
    must_trump: bool = True
    must_beat: Literal["trumps", "all", "none"] = "trumps"
    declare: Literal["auto", "manual"] = "auto"
    fifty_length: Literal[4, 5] = 4
    long_runs: Literal["cut", "whole"] = "cut"
    announce_top: bool = False
    meld_tie: Literal["trump", "first"] = "trump"
    meld_trick: bool = False
    shared_melds: bool = True
    seven_wins: bool = False
    four_sevens: bool = False
    bait_split: bool = True
    hanging: Literal["sum", "queue", "none"] = "sum"
    bait_penalty: int = between(0, 100, default=0)
    bait_charged: Literal["every-third", "from-second", "from-third", "every"] = "every-third"
    no_trick_penalty: int = between(0, 100, default=0)
    no_trick_charged: Literal["every", "from-second", "every-second"] = "every"
    next_dealer: Literal["winner", "rotate"] = "winner"
    claim: Literal["safe", "risky", "off"] = "safe"
    both_out: Literal["last-trick", "higher"] = "last-trick"
    short_bait: bool = False
    dave: Literal["geometric", "arithmetic", "off"] = "geometric"
    dave_amount: bool = False

    def objection(self, players: int) -> Msg | None:
        if self.obliged and self.forced_suit:
            return Msg("obliged-or-forced")
        if players != 2 and self.mode == "fifty":
            return Msg("fifty-is-for-two")
        if players != 2 and self.deck == 24:
            return Msg("small-deck-is-for-two")
        return None

    def irrelevant(self, players: int) -> set[str]:
        names = set(_IRRELEVANT_IN_MODE[self.mode])
        if players != 4:
            names.add("partners")
        if len(self.sides(players)) == 2:
            names |= {"shared_melds", "bait_split"}
        if self.deck == 24:
            names |= {"exchange", "seven_wins", "four_sevens"}
        if self.mode == "points" and self.deals:
            names |= {"target", "claim", "both_out"}
        unused = names | {name for name in _REFINES.values() if getattr(self, name) in (0, "off")}
        return names | {detail for detail, name in _REFINES.items() if name in unused}

    def sides(self, players: int) -> list[list[int]]:
        return partnerships(players) if players == 4 and self.partners else super().sides(players)

    def check_totals(self, players: int, totals: Sequence[int]) -> None:
        super().check_totals(players, totals)
        if any(totals[seat] != totals[side[0]] for side in self.sides(players) for seat in side):
            raise Refused(Msg("record.partners-totals"))
