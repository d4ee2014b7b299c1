from app.games.chips.lotto.bot import choose
from app.games.chips.lotto.rules import Lotto, LottoOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=Lotto,
    options=LottoOptions,
    bot=choose,
    usual_players=4,
    minutes=4,
    emblem="3C ?? 7D",
    children=True,
    figures=("prizes",),
)
