from app.games.durak.durak.bot import choose
from app.games.durak.durak.options import DurakOptions
from app.games.durak.durak.pad import DurakPad
from app.games.durak.durak.variants import Durak
from app.games.durak.fool_game import FIGURES
from app.games.listing import DailyDeals, Listing

LISTING = Listing(
    rules=Durak,
    options=DurakOptions,
    bot=choose,
    usual_players=2,
    pad=DurakPad,
    minutes=3,
    emblem="6H AS JC",
    flagship=3,
    figures=FIGURES,
    daily=DailyDeals(3, {"deals": 3, "later": "same"}),
)
