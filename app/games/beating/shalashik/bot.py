"""Beat low and pile low, but stop a seat that is nearly out with an ace."""

from random import Random

from app.engine import Sight, of_rank
from app.games.beating.shalashik.rules import ShalashikOptions
from app.games.beating.tactics import beat_cheaply, cheapest, plays_by, pull_blind
from app.games.parts.seats import next_holding

NEARLY_OUT = 2


@plays_by
def choose(sight: Sight[ShalashikOptions], random: Random) -> str:
    if sight.args("pull"):
        return pull_blind(sight, random)
    if "take" in sight.legal:
        return beat_cheaply(sight, None)
    aces = of_rank(sight.hand, "A")
    if aces and sight.count("hand", next_holding(sight)) <= NEARLY_OUT:
        return f"play {aces[0]}"
    return f"play {cheapest(sight.hand, None)}"
