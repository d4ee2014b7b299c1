from app.games.listing import Listing
from app.games.matching.gawkers.bot import choose
from app.games.matching.gawkers.rules import Gawkers, GawkersOptions

LISTING = Listing(
    rules=Gawkers,
    options=GawkersOptions,
    bot=choose,
    usual_players=4,
    minutes=14,
    emblem="2H AC KD",
    children=True,
)
