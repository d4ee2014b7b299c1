from app.games.family.quartet.bot import choose
from app.games.family.quartet.rules import Quartet, QuartetOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Quartet,
    options=QuartetOptions,
    bot=choose,
    usual_players=4,
    minutes=2,
    emblem="QC QH QD",
    children=True,
    figures=("books",),
)
