from app.games.beating.gypsy.bot import choose
from app.games.beating.gypsy.rules import Gypsy, GypsyOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Gypsy,
    options=GypsyOptions,
    bot=choose,
    usual_players=4,
    minutes=5,
    emblem="?? JH QS",
    children=True,
)
