"""How long things take at a table. A pause never depends on a hidden card."""

from collections.abc import Sequence
from random import uniform

from app.engine import Level
from app.engine.cards.events import Dealt, Event, Rested, Scored
from app.engine.game import Moment
from app.protocol.state import Pace

# A reaction is held for this long less its sender's round trip, so that near and far players race evenly.
LAG_CAP = 0.2
INSTANT_MOMENT = 0.03

_THINKING = {"normal": 1.0, "fast": 0.35, "instant": 0.0}
_REACTING = {"normal": 1.0, "fast": 0.6, "instant": 0.0}
_WATCHING = {Rested: 0.9, Dealt: 1.0, Scored: 2.0}


def watching(events: Sequence[Event], pace: Pace) -> float:
    """How long people need to take these events in."""
    return sum(_WATCHING.get(kind, 0) for kind in {type(event) for event in events}) * _THINKING[pace]


def thinking(pace: Pace, *, again: bool) -> float:
    """A bot's pause before a move; shorter when it goes on with its own turn."""
    return (uniform(0.35, 0.6) if again else uniform(0.8, 1.4)) * _THINKING[pace]


def reacting(moment: Moment, level: Level, pace: Pace) -> float:
    if pace == "instant":
        return 0
    slowness = 1.5 if level == "easy" else 1
    return LAG_CAP + moment.reaction / 1000 * slowness * uniform(0.7, 1.4) * _REACTING[pace]


def moment_length(moment: Moment, pace: Pace) -> float:
    """As the players are shown it."""
    return INSTANT_MOMENT if pace == "instant" else moment.millis / 1000 * _REACTING[pace]


def hold(round_trip: float, pace: Pace) -> float:
    return 0 if pace == "instant" else max(LAG_CAP - round_trip, 0)
