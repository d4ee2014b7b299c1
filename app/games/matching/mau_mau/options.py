from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Card, Msg, between, rank
from app.games.parts.shedding import LimitedOptions

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "czech": {},
    "plain": {
        "wild": "none",
        "ace": "plain",
        "take_6": 0,
        "take_7": 0,
        "lone_wild": 0,
        "opener": "rotate",
        "target": 0,
    },
    "draw-one": {"draw": "one"},
    "short": {"deck": 32, "take_6": 0, "take_7": 2, "take_8": 1},
    "jacks": {"hand": 6, "start": "dealer-last", "wild": "J", "wild_loses": True},
    "english": {"ace": "english"},
    "pharaoh": {"hand": 4, "lone_wild": 30, "wild_finish": 30},
    "pentagon": {"match": "suit", "wild_skips": True, "values": "pentagon"},
    "polish": {
        "start": "dealer-last",
        "wild": "J",
        "open_six": True,
        "take_6": 0,
        "take_7": 2,
        "take_qs": 4,
        "take_ks": 6,
        "draw": "one",
    },
    "diamond-king": {"draw": "one", "take_kd": 5},
    "spade-queen": {
        "hand": 6,
        "start": "dealer-lead",
        "eight_again": True,
        "take_6": 1,
        "take_7": 2,
        "small_skip": False,
        "qs_stake": 50,
    },
    "crocodile": {"draw": "one", "take_kh": 5},
    "may-may": {
        "deck": 32,
        "opener": "rotate",
        "wild": "J",
        "take_6": 0,
        "take_7": 3,
        "fourth_seven": 8,
        "last_penalty": False,
        "call": "out",
        "values": "may",
        "lone_wild": 0,
        "seven_amnesty": True,
        "target": 0,
    },
    "meow-meow": {
        "deck": 32,
        "start": "stock",
        "opener": "rotate",
        "wild": "J",
        "ace": "plain",
        "take_6": 0,
        "take_7": 0,
        "draw": "one",
        "lone_wild": 0,
        "target": 100,
    },
    "macau": {
        "deck": 104,
        "start": "stock",
        "opener": "rotate",
        "wild": "A",
        "ace": "plain",
        "free_nine": True,
        "take_2": 2,
        "take_3": 3,
        "take_6": 0,
        "take_7": 0,
        "take_kh": 5,
        "stack": True,
        "draw": "one",
        "free_draw": True,
        "refill": "shuffle",
        "call": "one",
        "values": "macau",
        "lone_wild": 0,
        "target": 500,
    },
}


class MauOptions(LimitedOptions):
    seats = range(2, 11)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = PRESETS

    target: int = between(0, 1000, default=101)
    deck: Literal[32, 36, 52, 64, 104] = 36
    hand: int = between(4, 6, default=5)
    start: Literal["lead", "dealer-lead", "dealer-last", "stock"] = "lead"
    opener: Literal["winner", "rotate"] = "winner"
    match: Literal["both", "suit"] = "both"
    wild: Literal["Q", "J", "A", "none"] = "Q"
    wild_skips: bool = False
    free_nine: bool = False
    open_six: bool = False
    eight_again: bool = False
    ace: Literal["skip", "plain", "english"] = "skip"
    take_2: int = between(0, 8, default=0)
    take_3: int = between(0, 8, default=0)
    take_6: int = between(0, 8, default=2)
    take_7: int = between(0, 8, default=1)
    take_8: int = between(0, 8, default=0)
    take_qs: int = between(0, 8, default=0)
    take_ks: int = between(0, 8, default=0)
    take_kh: int = between(0, 8, default=0)
    take_kd: int = between(0, 8, default=0)
    fourth_seven: int = between(0, 12, default=0)
    small_skip: bool = True
    stack: bool = False
    last_penalty: bool = True
    draw: Literal["until", "one"] = "until"
    free_draw: bool = False
    refill: Literal["turn", "shuffle"] = "turn"
    call: Literal["none", "one", "out"] = "none"
    values: Literal["standard", "may", "pentagon", "macau"] = "standard"
    lone_wild: int = between(0, 50, default=20)
    wild_finish: int = between(0, 50, default=0)
    qs_stake: int = between(0, 50, default=0)
    wild_loses: bool = False
    seven_amnesty: bool = False

    def irrelevant(self, players: int) -> set[str]:
        names = set() if self.target else {"opener"}
        if self.wild == "none":
            names |= {"wild_skips", "lone_wild", "wild_finish", "wild_loses"}
        if self.deck not in (52, 104):
            names |= {"take_2", "take_3"}
        if self.deck in (32, 64):
            names |= {"take_6", "open_six"}
        return names

    def objection(self, players: int) -> Msg | None:
        if self.wild == "A" and self.ace != "plain":
            return Msg("clash.wild-ace")
        if self.ace == "english" and self.deck > 52:
            return Msg("clash.english")
        if self.eight_again and self.take_8:
            return Msg("clash.eight")
        if self.fourth_seven and not self.take_7:
            return Msg("clash.fourth-seven")
        most = (self.deck - 2) // self.hand
        return Msg("clash.crowded", count=most) if players > most else None

    def is_wild(self, card: Card) -> bool:
        return rank(card) == self.wild

    def penalty(self, card: Card) -> int:
        """How many cards this one makes the next seat take."""
        by_card = {"QS": self.take_qs, "KS": self.take_ks, "KH": self.take_kh, "KD": self.take_kd}
        by_rank = {"2": self.take_2, "3": self.take_3, "6": self.take_6, "7": self.take_7, "8": self.take_8}
        return by_card.get(card) or by_rank.get(rank(card), 0)

    def skips(self, card: Card) -> bool:
        return (rank(card) == "A" and self.ace == "skip") or (self.is_wild(card) and self.wild_skips)

    def is_english_ace(self, card: Card) -> bool:
        return rank(card) == "A" and self.ace == "english"

    def is_eight_again(self, card: Card) -> bool:
        return rank(card) == "8" and self.eight_again
