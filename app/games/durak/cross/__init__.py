from app.games.durak.cross.rules import Cross
from app.games.durak.fool_game import FIGURES
from app.games.durak.pile_bot import choose
from app.games.durak.pile_game import PileOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Cross,
    options=PileOptions,
    bot=choose,
    usual_players=3,
    minutes=3,
    emblem="7C 9C KC",
    figures=FIGURES,
)
