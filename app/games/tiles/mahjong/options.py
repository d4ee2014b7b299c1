from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Options


class MahjongOptions(Options):
    seats = (4,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "east": {},
        "half": {"length": "half"},
        "simple": {"scoring": "simple", "red": False},
    }

    length: Literal["hand", "east", "half"] = "east"
    scoring: Literal["riichi", "simple"] = "riichi"
    red: bool = True
    open_tanyao: bool = True

    def irrelevant(self, players: int) -> set[str]:
        return {"open_tanyao"} if self.scoring == "simple" else set()
