from app.games.listing import Listing
from app.games.matching.chicken.bot import choose
from app.games.matching.chicken.rules import Chicken, ChickenOptions

LISTING = Listing(
    rules=Chicken,
    options=ChickenOptions,
    bot=choose,
    usual_players=3,
    minutes=4,
    emblem="9H 7S QD",
    children=True,
)
