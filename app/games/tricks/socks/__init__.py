from app.games.listing import Listing
from app.games.tricks.socks.bot import choose
from app.games.tricks.socks.rules import Socks, SocksOptions

LISTING = Listing(
    rules=Socks,
    options=SocksOptions,
    bot=choose,
    usual_players=3,
    minutes=3,
    emblem="7D 7C QS",
    children=True,
    figures=("taps",),
)
