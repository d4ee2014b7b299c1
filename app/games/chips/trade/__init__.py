from app.games.chips.trade.bot import choose
from app.games.chips.trade.rules import Trade, TradeOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Trade,
    options=TradeOptions,
    bot=choose,
    usual_players=4,
    minutes=2,
    emblem="5C 6C 7C",
    figures=("pots",),
)
