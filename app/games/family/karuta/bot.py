"""Know every saying by heart, and grab its ending."""

from random import Random

from app.engine import Level, Sight
from app.games.family.karuta.rules import BeingRead, KarutaOptions
from app.games.family.karuta.sayings import SETS
from app.games.family.reflexes import react


def choose(sight: Sight[KarutaOptions], level: Level, random: Random) -> str | None:
    opening = sight.require(BeingRead).opening
    saying = next(each for each in SETS[sight.options.set].values() if each.opening == opening)
    spread = sight.zone("table")
    return react(f"grab {spread['slots'][spread['cards'].index(saying.face)]}", sight.legal, level, random)
