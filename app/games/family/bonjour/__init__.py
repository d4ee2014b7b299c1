from app.games.family.bonjour.bot import choose
from app.games.family.bonjour.options import BonjourOptions
from app.games.family.bonjour.rules import Bonjour
from app.games.listing import Listing

LISTING = Listing(
    rules=Bonjour,
    options=BonjourOptions,
    bot=choose,
    usual_players=4,
    minutes=2,
    short_form="quick",
    emblem="AS KH QD",
    children=True,
)
