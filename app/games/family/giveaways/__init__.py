from app.games.family.giveaways.rules import Giveaways, GiveawaysOptions
from app.games.family.luck import any_move
from app.games.listing import Listing

LISTING = Listing(
    rules=Giveaways,
    options=GiveawaysOptions,
    bot=any_move,
    usual_players=2,
    minutes=2,
    short_form="quick",
    emblem="4D AH KS",
    children=True,
)
