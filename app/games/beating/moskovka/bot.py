"""Lead the whole of the lowest plain rank, and beat cheaply without breaking up sets."""

from random import Random

from app.engine import Card, Sight, of_rank, rank, suit
from app.games.beating.moskovka.rules import MoskovkaOptions
from app.games.beating.tactics import cheapest, defence, follow, plays_by
from app.games.parts.beating import height
from app.games.parts.trumps import trump_of


@plays_by
def choose(sight: Sight[MoskovkaOptions], random: Random) -> str:
    trump = trump_of(sight)

    def price(card: Card) -> tuple[bool, int]:
        return suit(card) == trump, height(card) + 2 * len(of_rank(sight.hand, rank(card)))

    if "take" in sight.legal:
        return follow(defence(sight, price), sight)
    return f"play {cheapest(sight.args('play'), trump)}"
