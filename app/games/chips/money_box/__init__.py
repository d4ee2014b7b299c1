from app.games.chips.money_box.bot import choose
from app.games.chips.money_box.rules import MoneyBox, MoneyBoxOptions
from app.games.listing import Listing

LISTING = Listing(
    rules=MoneyBox,
    options=MoneyBoxOptions,
    bot=choose,
    usual_players=4,
    minutes=7,
    emblem="JH QS KD",
    children=True,
)
