from app.engine.thinking import Thinker
from app.games.boards.shogi.bot import think
from app.games.boards.shogi.engine import ENGINE
from app.games.boards.shogi.files import CSA, KIF
from app.games.boards.shogi.hints import explain
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.rules import Shogi
from app.games.listing import Listing

LISTING = Listing(
    rules=Shogi,
    options=ShogiOptions,
    bot=Thinker(think, engine=ENGINE),
    usual_players=2,
    minutes=25,
    emblem=". wK . ; . . . ; bG b+R bS",
    formats=(KIF, CSA),
    explain=explain,
    requires=("rsshogi.core",),
)
