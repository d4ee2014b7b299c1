"""The Deberts expert."""

from app.bots.deberts.decisions import decision
from app.bots.search import Expert

EXPERT = Expert(
    covered={
        "mode": ("points", "short", "fifty"),
        "target": range(1, 2002),
        "deals": (0,),
        "partners": (True, False),
        "deck": (32, 24),
        "obliged": (True, False),
        "forced_suit": (True, False),
        "exchange": (True, False),
        "exchange_by": ("anyone", "maker"),
        "must_trump": (True, False),
        "must_beat": ("trumps", "all", "none"),
        "declare": ("auto", "manual"),
        "fifty_length": (4, 5),
        "long_runs": ("cut",),
        "announce_top": (False,),
        "meld_tie": ("trump", "first"),
        "meld_trick": (True, False),
        "shared_melds": (True, False),
        "seven_wins": (True, False),
        "four_sevens": (True, False),
        "bait_split": (True, False),
        "hanging": ("sum", "queue", "none"),
        "bait_penalty": range(101),
        "bait_charged": ("every-third", "from-second", "from-third", "every"),
        "no_trick_penalty": range(101),
        "no_trick_charged": ("every", "from-second", "every-second"),
        "next_dealer": ("winner", "rotate"),
        "claim": ("safe", "risky", "off"),
        "both_out": ("last-trick", "higher"),
        "short_bait": (True, False),
        "dave": ("geometric", "arithmetic", "off"),
        "dave_amount": (False,),
    },
    decision=decision,
)
