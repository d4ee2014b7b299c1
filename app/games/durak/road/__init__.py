from app.games.durak.fool_game import FIGURES
from app.games.durak.road.bot import choose
from app.games.durak.road.rules import Road, RoadOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Road,
    options=RoadOptions,
    bot=choose,
    usual_players=3,
    minutes=3,
    emblem="6C 7H KC",
    figures=FIGURES,
)
