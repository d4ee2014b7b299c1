"""How the pace of a table scales its pauses."""

from app.engine.game import Moment
from app.protocol.state import Pace

# A reaction is held for this long less its sender's round trip, so that near and far players race evenly.
LAG_CAP = 0.2
INSTANT_MOMENT = 0.03

PAUSES: dict[Pace, float] = {"normal": 1.0, "fast": 0.35, "instant": 0.0}
REACTIONS: dict[Pace, float] = {"normal": 1.0, "fast": 0.6, "instant": 0.0}


def moment_length(moment: Moment, pace: Pace) -> float:
    """As the players are shown it."""
    return INSTANT_MOMENT if pace == "instant" else moment.millis / 1000 * REACTIONS[pace]


def hold(round_trip: float, pace: Pace) -> float:
    return 0 if pace == "instant" else max(LAG_CAP - round_trip, 0)
