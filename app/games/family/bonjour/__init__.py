from app.games.family.bonjour.bot import choose
from app.games.family.bonjour.options import BonjourOptions
from app.games.family.bonjour.rules import Bonjour
from app.games.listing import Listing

LISTING = Listing(
    rules=Bonjour,
    options=BonjourOptions,
    bot=choose,
    usual_players=4,
    minutes=10,
    emblem="AS KH QD",
    children=True,
)
