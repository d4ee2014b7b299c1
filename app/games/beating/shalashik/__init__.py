from app.games.beating.shalashik.bot import choose
from app.games.beating.shalashik.rules import Shalashik, ShalashikOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Shalashik,
    options=ShalashikOptions,
    bot=choose,
    usual_players=3,
    minutes=6,
    emblem="?? TD ??",
    children=True,
)
