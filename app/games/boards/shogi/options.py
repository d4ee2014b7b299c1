from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Msg, Options, Refused, text
from app.games.boards.shogi.position import Position, check_playable, read_sfen

_BELOW_WHITES_PIECES = "ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
STARTS = {
    "none": f"lnsgkgsnl/1r5b1/{_BELOW_WHITES_PIECES} b - 1",
    "lance": f"lnsgkgsn1/1r5b1/{_BELOW_WHITES_PIECES} w - 1",
    "bishop": f"lnsgkgsnl/1r7/{_BELOW_WHITES_PIECES} w - 1",
    "rook": f"lnsgkgsnl/7b1/{_BELOW_WHITES_PIECES} w - 1",
    "two-piece": f"lnsgkgsnl/9/{_BELOW_WHITES_PIECES} w - 1",
    "four-piece": f"1nsgkgsn1/9/{_BELOW_WHITES_PIECES} w - 1",
    "six-piece": f"2sgkgs2/9/{_BELOW_WHITES_PIECES} w - 1",
}


class ShogiOptions(Options):
    seats = (2,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"standard": {}} | {
        name: {"handicap": name} for name in STARTS if name != "none"
    }

    handicap: Literal["none", "lance", "bishop", "rook", "two-piece", "four-piece", "six-piece"] = "none"
    position: str = text(200)

    def start(self) -> Position:
        return read_sfen(self.position.strip() or STARTS[self.handicap])

    def objection(self, players: int) -> Msg | None:
        if not self.position.strip():
            return None
        if self.handicap != "none":
            return Msg("position.with-handicap")
        try:
            check_playable(self.start())
        except Refused as refused:
            return refused.reason
        return None
