from app.games.fishing.butterfly.bot import choose
from app.games.fishing.butterfly.rules import Butterfly, ButterflyOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Butterfly,
    options=ButterflyOptions,
    bot=choose,
    usual_players=3,
    minutes=7,
    emblem="AC 3D 4H",
    children=True,
    figures=("pots",),
)
