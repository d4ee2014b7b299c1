from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import between
from app.games.tricks.plain import FollowOptions


class KingsOptions(FollowOptions):
    seats = (4,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "court": {
            "goals": "9-9-9",
            "by_count": True,
            "next_dealer": "most",
            "trump_leads": 0,
            "tribute": "both",
            "patrons": True,
        },
    }

    reigns: int = between(0, 10, default=1)
    goals: Literal["10-9-8", "9-9-9"] = "10-9-8"
    by_count: bool = False
    next_dealer: Literal["left", "most"] = "left"
    trump_leads: int = between(0, 2, default=2)
    tribute: Literal["peasant", "both", "none"] = "peasant"
    patrons: bool = False

    def irrelevant(self, players: int) -> set[str]:
        return set() if self.reigns else {"tribute", "patrons"}
