from app.games.family.eroshki.bot import choose
from app.games.family.eroshki.rules import Eroshki, EroshkiOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Eroshki,
    options=EroshkiOptions,
    bot=choose,
    usual_players=4,
    minutes=1,
    emblem="7H AH QH",
    children=True,
)
