from app.games.durak.bulk.rules import Bulk, BulkOptions
from app.games.durak.fool_game import FIGURES
from app.games.durak.pile_bot import choose
from app.games.listing import Listing

LISTING = Listing(
    rules=Bulk,
    options=BulkOptions,
    bot=choose,
    usual_players=3,
    minutes=3,
    emblem="7C TC KD",
    figures=FIGURES,
)
