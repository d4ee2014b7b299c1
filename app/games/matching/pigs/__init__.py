from app.games.listing import Listing
from app.games.matching.pigs.bot import choose
from app.games.matching.pigs.rules import Pigs, PigsOptions

LISTING = Listing(
    rules=Pigs, options=PigsOptions, bot=choose, usual_players=3, minutes=4, emblem="6H 7S JD", children=True
)
