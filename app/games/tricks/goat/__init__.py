from app.games.listing import Listing
from app.games.tricks.goat.bot import choose
from app.games.tricks.goat.rules import Goat, GoatOptions

LISTING = Listing(
    rules=Goat,
    options=GoatOptions,
    bot=choose,
    usual_players=4,
    minutes=14,
    short_form="quick",
    emblem="JH JS JC",
    figures=("deals-won",),
)
