"""Lead the weakest plain suit, spare the trumps early, and keep the shark for the end."""

from random import Random
from statistics import fmean

from app.engine import Sight, of_suit, suit
from app.games.beating.shark.rules import SHARK, SharkOptions
from app.games.beating.tactics import cheapest, defence, follow, plays_by
from app.games.parts.beating import cost, height
from app.games.parts.trumps import trump_of

EARLY = 8  # while the stock holds more cards than this


@plays_by
def choose(sight: Sight[SharkOptions], random: Random) -> str:
    trump = trump_of(sight)
    if "take" in sight.legal:
        plan = defence(sight, lambda card: (card == SHARK, cost(card, trump)))
        trumps = of_suit(filter(None, plan.values()), trump)
        return "take" if len(trumps) > 1 and sight.count("stock") > EARLY else follow(plan, sight)
    playable = sight.args("play")
    if not sight.count("stock") and len({suit(card) for card in sight.hand}) == 1:
        return f"play {cheapest(playable, trump)}"
    spare = [card for card in playable if card != SHARK]
    plain = [card for card in spare if suit(card) != trump]
    if "done" in sight.legal:
        return f"play {cheapest(plain, trump)}" if plain else "done"
    weakest = min(map(suit, plain), key=lambda led: fmean(map(height, of_suit(plain, led))), default=trump)
    return f"play {cheapest(of_suit(spare, weakest) or playable, trump)}"
