from app.games.family.pancake.bot import choose
from app.games.family.pancake.rules import Pancake, PancakeOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Pancake,
    options=PancakeOptions,
    bot=choose,
    usual_players=3,
    minutes=6,
    emblem="?? ?? JC",
    children=True,
)
