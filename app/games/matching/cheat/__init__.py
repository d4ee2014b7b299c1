from app.games.listing import Listing
from app.games.matching.cheat.bot import choose
from app.games.matching.cheat.options import CheatOptions
from app.games.matching.cheat.rules import Countdown

LISTING = Listing(
    rules=Countdown,
    options=CheatOptions,
    bot=choose,
    usual_players=4,
    minutes=4,
    emblem="KH ?? ??",
    children=True,
)
