from app.games.listing import Listing
from app.games.tricks.up_and_down.bot import choose
from app.games.tricks.up_and_down.rules import UpAndDown, UpAndDownOptions

LISTING = Listing(
    rules=UpAndDown,
    options=UpAndDownOptions,
    bot=choose,
    usual_players=4,
    minutes=8,
    short_form="quick",
    emblem="3C 7D AH",
    figures=("exact-bids",),
)
