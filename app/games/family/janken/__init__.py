from app.games.family.janken.rules import Janken, JankenOptions
from app.games.family.luck import any_move
from app.games.listing import Listing

LISTING = Listing(
    rules=Janken,
    options=JankenOptions,
    bot=any_move,
    usual_players=2,
    minutes=1,
    emblem=":word.rock :word.paper",
    children=True,
)
