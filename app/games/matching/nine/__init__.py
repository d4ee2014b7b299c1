from app.games.listing import Listing
from app.games.matching.nine.bot import choose
from app.games.matching.nine.rules import Nine, NineOptions

LISTING = Listing(
    rules=Nine, options=NineOptions, bot=choose, usual_players=4, minutes=2, emblem="8D TD 9D", children=True
)
