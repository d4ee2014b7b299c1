"""The expert at throw-in, transfer and team Durak."""

from app.bots.durak.decisions import Moving
from app.bots.search import Expert

EXPERT = Expert(
    covered={
        "deals": range(1, 100),
        "deck": (20, 24, 36, 52),
        "packs": (1,),
        "hand": (5, 6),
        "teams": (True, False),
        "deal": ("stock",),
        "trump": ("turned",),
        "spades": ("plain",),
        "first": ("lowest-trump", "dealer-left", "nine"),
        "later": ("from-fool", "at-fool", "first-out", "same"),
        "lead": ("one",),
        "throw_in": ("all", "neighbours", "attacker"),
        "throw_order": ("attacker-first", "clockwise", "free"),
        "throw_ranks": ("table", "attack"),
        "after_take": (True,),
        "limit": (6, 0),
        "first_five": (True, False),
        "transfer": ("no", "yes", "any"),
        "first_transfer": (True, False),
        "refusal": (True, False),
        "pass_card": (False,),
        "partial": (False,),
        "draws": (True, False),
        "scoring": ("fool",),
        "twist": ("none",),
    },
    decision=Moving,
)
