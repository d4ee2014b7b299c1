from app.games.beating.navalka.bot import choose
from app.games.beating.navalka.rules import Navalka, NavalkaOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Navalka, options=NavalkaOptions, bot=choose, usual_players=3, minutes=2, emblem="6C 8D QD"
)
