from app.games.listing import Listing
from app.games.matching.mau_mau.bot import choose
from app.games.matching.mau_mau.options import MauOptions
from app.games.matching.mau_mau.rules import MauMau

LISTING = Listing(
    rules=MauMau,
    options=MauOptions,
    bot=choose,
    usual_players=4,
    minutes=7,
    short_form="draw-one",
    emblem="7S AC QH",
    children=True,
    figures=("deals-won",),
)
