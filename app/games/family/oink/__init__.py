from app.games.family.oink.bot import choose
from app.games.family.oink.rules import Oink, OinkOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Oink, options=OinkOptions, bot=choose, usual_players=2, minutes=5, emblem="8C 8H", children=True
)
