from app.games.listing import Listing
from app.games.tiles.mahjong.bot import choose
from app.games.tiles.mahjong.bot.hints import explain
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.riichi import Riichi

LISTING = Listing(
    rules=Riichi,
    options=MahjongOptions,
    bot=choose,
    explain=explain,
    usual_players=4,
    minutes=25,
    emblem="1p 7z 1s",
    figures=("wins", "riichi", "dealt-in"),
    requires=("mahjong.hand_calculating.hand",),
)
