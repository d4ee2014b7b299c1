from app.games.chips.shiff_shof.bot import choose
from app.games.chips.shiff_shof.rules import ShiffShof, ShiffShofOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=ShiffShof, options=ShiffShofOptions, bot=choose, usual_players=5, minutes=4, emblem="8C 8S 8H"
)
