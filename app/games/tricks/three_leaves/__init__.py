from app.games.listing import Listing
from app.games.tricks.three_leaves.bot import choose
from app.games.tricks.three_leaves.rules import ThreeLeaves, ThreeLeavesOptions

LISTING = Listing(
    rules=ThreeLeaves,
    options=ThreeLeavesOptions,
    bot=choose,
    usual_players=2,
    minutes=5,
    emblem="9H TD AS",
    figures=("pots",),
)
