from app.games.listing import Listing
from app.games.matching.domino.bot import choose
from app.games.matching.domino.rules import Domino, DominoOptions

LISTING = Listing(
    rules=Domino,
    options=DominoOptions,
    bot=choose,
    usual_players=4,
    minutes=3,
    emblem="6H 7S 8D",
    children=True,
)
