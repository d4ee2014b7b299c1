from app.games.beating.shark.bot import choose
from app.games.beating.shark.rules import Shark, SharkOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Shark, options=SharkOptions, bot=choose, usual_players=3, minutes=3, emblem="9D JD QS"
)
