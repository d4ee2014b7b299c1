from app.games.family.luck import any_move
from app.games.family.witch.rules import Witch, WitchOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Witch,
    options=WitchOptions,
    bot=any_move,
    usual_players=4,
    minutes=1,
    emblem="8C 8H QS",
    children=True,
)
