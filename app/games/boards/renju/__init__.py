from app.engine.thinking import Thinker
from app.games.boards.renju.bots import think
from app.games.boards.renju.bots.reasons import explain
from app.games.boards.renju.openings import Centre
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.sgf import RenjuDialect
from app.games.boards.sgf import sgf_with
from app.games.listing import Listing

LISTING = Listing(
    rules=Centre,
    options=RenjuOptions,
    bot=Thinker(think, has_expert=True),
    usual_players=2,
    minutes=20,
    emblem="b w . ; . b w ; . . b",
    children=True,
    explain=explain,
    formats=(sgf_with(RenjuDialect()),),
)
