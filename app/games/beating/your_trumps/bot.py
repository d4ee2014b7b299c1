"""Beat cheaply and pile low, but crown a big pile with a high card of the next seat's trumps."""

from random import Random

from app.engine import Sight, of_suit
from app.games.beating.tactics import beat_cheaply, cheapest, plays_by
from app.games.beating.your_trumps.rules import YourTrumpsOptions
from app.games.parts.beating import height
from app.games.parts.seats import next_holding
from app.games.parts.trumps import trump_of

BIG_PILE = 6


@plays_by
def choose(sight: Sight[YourTrumpsOptions], random: Random) -> str:
    if sight.args("trump"):
        return random.choice(sight.legal)
    trump = trump_of(sight, sight.seat)
    if "take" in sight.legal:
        return beat_cheaply(sight, trump)
    theirs = of_suit(sight.hand, trump_of(sight, next_holding(sight)))
    if theirs and sight.count("pile") >= BIG_PILE:
        return f"play {max(theirs, key=height)}"
    return f"play {cheapest(sight.hand, trump)}"
