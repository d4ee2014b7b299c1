from app.engine.thinking import Thinker
from app.games.boards.go.bot import explain, think
from app.games.boards.go.engine import ENGINE
from app.games.boards.go.marking import settle
from app.games.boards.go.options import GoOptions
from app.games.boards.go.rules import Go
from app.games.boards.go.sgf import GoDialect
from app.games.boards.sgf import sgf_with
from app.games.listing import Listing

LISTING = Listing(
    rules=Go,
    options=GoOptions,
    bot=Thinker(think, settle=settle, engine=ENGINE),
    usual_players=2,
    minutes=12,
    emblem=". b w ; b w . ; . b w",
    children=True,
    explain=explain,
    formats=(sgf_with(GoDialect()),),
)
