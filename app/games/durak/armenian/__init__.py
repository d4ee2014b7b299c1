from app.games.durak.armenian.bot import choose
from app.games.durak.armenian.rules import ArmenianTricks, TricksOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=ArmenianTricks, options=TricksOptions, bot=choose, usual_players=2, minutes=5, emblem="9C AD QC"
)
