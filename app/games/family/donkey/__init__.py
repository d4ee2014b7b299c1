from app.games.family.donkey.bot import choose
from app.games.family.donkey.rules import Donkey, DonkeyOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Donkey,
    options=DonkeyOptions,
    bot=choose,
    usual_players=4,
    minutes=1,
    emblem="KC KD KS",
    children=True,
)
