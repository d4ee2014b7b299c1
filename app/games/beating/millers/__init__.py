from app.games.beating.millers.bot import choose
from app.games.beating.millers.rules import Millers, MillersOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Millers, options=MillersOptions, bot=choose, usual_players=4, minutes=6, emblem="6C AD KD"
)
