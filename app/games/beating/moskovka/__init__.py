from app.games.beating.moskovka.bot import choose
from app.games.beating.moskovka.rules import Moskovka, MoskovkaOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Moskovka, options=MoskovkaOptions, bot=choose, usual_players=3, minutes=2, emblem="7C 7S 7D"
)
