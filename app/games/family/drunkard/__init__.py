from app.games.family.drunkard.rules import Drunkard, DrunkardOptions
from app.games.family.luck import any_move
from app.games.listing import Listing

LISTING = Listing(
    rules=Drunkard,
    options=DrunkardOptions,
    bot=any_move,
    usual_players=2,
    minutes=3,
    short_form="quick",
    emblem="9C ?? KH",
    children=True,
)
