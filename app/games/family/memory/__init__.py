from app.games.family.memory.bot import choose
from app.games.family.memory.rules import Memory, MemoryOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Memory,
    options=MemoryOptions,
    bot=choose,
    usual_players=2,
    minutes=4,
    emblem="?? 9S 9H",
    children=True,
    figures=("pairs",),
)
