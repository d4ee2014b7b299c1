from app.games.family.market.bot import choose
from app.games.family.market.rules import Market, MarketOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Market,
    options=MarketOptions,
    bot=choose,
    usual_players=3,
    minutes=2,
    emblem="TC TH TS",
    children=True,
    figures=("books",),
)
