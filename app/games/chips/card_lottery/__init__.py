from app.games.chips.card_lottery.bot import choose
from app.games.chips.card_lottery.lottery import LotteryOptions
from app.games.chips.card_lottery.rules import CardLottery
from app.games.listing import Listing

LISTING = Listing(
    rules=CardLottery,
    options=LotteryOptions,
    bot=choose,
    usual_players=4,
    minutes=8,
    emblem="?? 9H QH",
    figures=("prizes",),
)
