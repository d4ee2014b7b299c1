from app.games.fishing.casino.bot import choose
from app.games.fishing.casino.options import CasinoOptions
from app.games.fishing.casino.rules import Casino
from app.games.listing import Listing

LISTING = Listing(
    rules=Casino,
    options=CasinoOptions,
    bot=choose,
    usual_players=2,
    minutes=15,
    emblem="AC 2S TD",
    figures=("sweeps",),
)
