from app.games.listing import DailyDeals, Listing
from app.games.tricks.black_donka.bot import choose
from app.games.tricks.black_donka.options import DonkaOptions
from app.games.tricks.black_donka.pad import DonkaPad
from app.games.tricks.black_donka.rules import BlackDonka

LISTING = Listing(
    rules=BlackDonka,
    options=DonkaOptions,
    bot=choose,
    usual_players=4,
    pad=DonkaPad,
    minutes=35,
    emblem="AH KH QS",
    flagship=2,
    figures=("donkas", "injections"),
    duplicate={},
    daily=DailyDeals(3, {}),
)
