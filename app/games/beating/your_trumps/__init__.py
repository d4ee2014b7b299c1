from app.games.beating.your_trumps.bot import choose
from app.games.beating.your_trumps.rules import YourTrumps, YourTrumpsOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=YourTrumps, options=YourTrumpsOptions, bot=choose, usual_players=2, minutes=5, emblem="KC 6S JH"
)
