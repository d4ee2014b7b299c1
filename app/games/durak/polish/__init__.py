from app.games.durak.pile_bot import choose
from app.games.durak.pile_game import PileOptions
from app.games.durak.polish.rules import Polish
from app.games.listing import Listing

LISTING = Listing(
    rules=Polish, options=PileOptions, bot=choose, usual_players=3, minutes=2, emblem="?? ?? QH"
)
