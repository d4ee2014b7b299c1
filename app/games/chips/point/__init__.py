from app.games.chips.point.bot import choose
from app.games.chips.point.rules import Point, PointOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Point,
    options=PointOptions,
    bot=choose,
    usual_players=4,
    minutes=8,
    emblem="TS 7H KD",
    figures=("twenty-ones",),
)
