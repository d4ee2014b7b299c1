"""Hit a neighbour who is nearly out, shed dear cards of its long suit, and keep a wild card until stuck."""

from random import Random

from app.engine import Card, Level, Sight, of_suit, rank, suit
from app.games.matching.mau_mau.fitting import call_for
from app.games.matching.mau_mau.options import MauOptions
from app.games.matching.mau_mau.score import value

NEARLY_OUT = 2


def choose(sight: Sight[MauOptions], level: Level, random: Random) -> str:
    if sight.args("call"):
        return call_for(sight.cards("pile")[-1], sight.options)
    plays = [play.split() for play in sight.args("play")]
    if not plays:
        return sight.legal[0]
    cards = [card for card, *_ in plays]
    card = random.choice(cards) if level == "easy" else max(cards, key=lambda card: _merit(card, sight))
    rest = sight.hand
    rest.remove(card)
    plain = [other for other in rest if not sight.options.is_wild(other)]
    namings = [play for play in plays if play[0] == card]
    return " ".join(["play", *max(namings, key=lambda play: len(of_suit(plain, play[-1])))])


def _merit(card: Card, sight: Sight[MauOptions]) -> tuple[bool, bool, int, int]:
    options = sight.options
    goes_anywhere = options.is_wild(card) or (options.free_nine and rank(card) == "9")
    threatened = sight.count("hand", (sight.seat + 1) % sight.players) <= NEARLY_OUT
    hits = threatened and (options.penalty(card) > 0 or options.skips(card))
    return hits, not goes_anywhere, len(of_suit(sight.hand, suit(card))), value(card, options)
