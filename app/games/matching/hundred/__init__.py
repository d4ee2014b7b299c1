from app.games.listing import Listing
from app.games.matching.hundred.bot import choose
from app.games.matching.hundred.rules import Hundred, HundredOptions

LISTING = Listing(
    rules=Hundred,
    options=HundredOptions,
    bot=choose,
    usual_players=4,
    minutes=1,
    emblem="TS AH JC",
    children=True,
    figures=("hundreds",),
)
