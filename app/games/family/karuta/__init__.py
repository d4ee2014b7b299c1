from app.games.family.karuta.bot import choose
from app.games.family.karuta.rules import Karuta, KarutaOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Karuta,
    options=KarutaOptions,
    bot=choose,
    usual_players=3,
    minutes=3,
    emblem="?? :ending.mountain",
    children=True,
    figures=("grabbed",),
)
