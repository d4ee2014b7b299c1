from app.games.listing import Listing
from app.games.matching.chukhny.bot import choose
from app.games.matching.chukhny.rules import Chukhny, ChukhnyOptions

LISTING = Listing(
    rules=Chukhny,
    options=ChukhnyOptions,
    bot=choose,
    usual_players=4,
    minutes=4,
    emblem="9H TS JD",
    children=True,
)
