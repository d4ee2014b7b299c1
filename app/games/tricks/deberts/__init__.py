from app.games.listing import DailyDeals, Listing
from app.games.tricks.deberts.bot import choose
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.deberts.pad import DebertsPad
from app.games.tricks.deberts.rules import Deberts

LISTING = Listing(
    rules=Deberts,
    options=DebertsOptions,
    bot=choose,
    usual_players=2,
    pad=DebertsPad,
    minutes=10,
    emblem="AH 9H JH",
    flagship=1,
    figures=("bids-made", "baits"),
    duplicate={
        "next_dealer": "rotate",
        "hanging": "none",
        "bait_penalty": 0,
        "no_trick_charged": "every",
        "seven_wins": False,
        "deals": 0,
    },
    daily=DailyDeals(4, {"next_dealer": "rotate", "hanging": "none", "claim": "off"}),
)
