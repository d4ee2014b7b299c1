"""The Black Donka expert."""

from app.bots.black_donka.decisions import decision
from app.bots.search import Expert

EXPERT = Expert(
    covered={
        "target": range(1, 1002),
        "injection": ("others", "self", "off"),
        "opening": ("no-spades-hearts", "two-of-clubs", "any"),
        "passing": ("none", "left", "right", "across", "rotate"),
        "break_hearts": (True, False),
        "clean_first_trick": (True, False),
        "jack_of_diamonds": (True, False),
    },
    decision=decision,
)
