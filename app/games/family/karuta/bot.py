"""Know every saying by heart, and grab its ending."""

from random import Random

from app.engine import Level, Sight
from app.games.family.karuta.rules import KarutaOptions
from app.games.family.karuta.sayings import SETS
from app.games.family.reflexes import react


def choose(sight: Sight[KarutaOptions], level: Level, random: Random) -> str | None:
    reading = sight.mark("reading-with-hint" if sight.options.hints else "reading")
    assert reading is not None
    saying = next(each for each in SETS[sight.options.set].values() if each.first_half == reading["opening"])
    spread = sight.zone("table")
    return react(f"grab {spread['slots'][spread['cards'].index(saying.face)]}", sight.legal, level, random)
