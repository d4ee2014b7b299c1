from app.games.listing import Listing
from app.games.tricks.kings.bot import choose
from app.games.tricks.kings.options import KingsOptions
from app.games.tricks.kings.rules import Kings

LISTING = Listing(
    rules=Kings,
    options=KingsOptions,
    bot=choose,
    usual_players=4,
    minutes=14,
    emblem="KD KS KH",
    figures=("crowns",),
)
