from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Options, between


class DonkaOptions(Options):
    seats = (4,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "hearts": {
            "target": 100,
            "opening": "two-of-clubs",
            "passing": "rotate",
            "break_hearts": True,
            "clean_first_trick": True,
        },
    }

    target: int = between(1, 1001, default=101)
    injection: Literal["others", "self", "off"] = "others"
    opening: Literal["no-spades-hearts", "two-of-clubs", "any"] = "no-spades-hearts"
    passing: Literal["none", "left", "right", "across", "rotate"] = "none"
    break_hearts: bool = False
    clean_first_trick: bool = False
    jack_of_diamonds: bool = False
