"""Beat cheaply, and pile a suit that the next seat has shown it lacks."""

from random import Random

from app.engine import Sight, suit
from app.games.beating.navalka.rules import NavalkaOptions
from app.games.beating.tactics import beat_cheaply, cheapest, plays_by
from app.games.parts.seats import next_holding
from app.games.parts.trumps import trump_of


@plays_by
def choose(sight: Sight[NavalkaOptions], random: Random) -> str:
    trump = trump_of(sight)
    if "take" in sight.legal:
        return beat_cheaply(sight, trump)
    lacked = _lacked(sight, next_holding(sight), trump)
    return f"play {cheapest([card for card in sight.hand if suit(card) in lacked] or sight.hand, trump)}"


def _lacked(sight: Sight[NavalkaOptions], seat: int, trump: str | None) -> set[str]:
    """The plain suits that the seat has trumped, and has not been seen to pick up since."""
    lacked: set[str] = set()
    verb, hand = "", f"hand:{seat}"
    for event in sight.events:
        if event["event"] == "act":
            verb = event["verb"]
        elif event.get("to") == hand:
            lacked -= {suit(card) for card in event["cards"] if card}
        elif event.get("from") == hand and verb == "beat":
            *_, beaten, card = event["zones"]["pile"]["cards"]
            if suit(card) == trump != suit(beaten):
                lacked.add(suit(beaten))
    return lacked
