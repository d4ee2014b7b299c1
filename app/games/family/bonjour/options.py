from typing import ClassVar, Literal

from app.engine import Card, rank
from app.games.family.base import Presets, limit, millis
from app.games.family.slapping import SlapOptions

# A table plays with the first four, six or nine.
CALLS = {
    "A": "slap",
    "K": "salute",
    "Q": "madame",
    "J": "monsieur",
    "T": "hurray",
    "6": "grunt",
    "9": "clap",
    "8": "meow",
    "7": "crow",
}


class BonjourOptions(SlapOptions):
    presets: ClassVar[Presets] = {
        "classic": {},
        "monsieur": {"mode": "first"},
        "farmyard": {"mode": "out", "calls": 9, "window": 3000},
        "quick": {"caller": True},
    }

    mode: Literal["last", "first", "out"] = "last"
    calls: Literal[4, 6, 9] = 4
    caller: bool = False
    deck: Literal[36, 52] = 36
    max_flips: int = limit(300)
    window: int = millis(2000)

    def calls_in_use(self) -> list[str]:
        return list(CALLS.values())[: self.calls]

    def call_for(self, card: Card) -> str | None:
        """The call that this card asks for; none for a plain card."""
        call = CALLS.get(rank(card))
        return call if call in self.calls_in_use() else None
