"""How a deal or a match ended, in the game's own words."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from app.core.messages import Msg
from app.engine.json_types import Json


class Occasion(NamedTuple):
    """Something to be marked with a look and a sound of its own. A page knows the kinds, and no game.

    bait       the seats undertook something and failed
    hanging    they were held level, and their points hang
    injection  they brought off a coup at everyone else's cost
    fool       they are left the butt of the table
    pot        they took the pot
    """

    kind: Literal["bait", "hanging", "injection", "fool", "pot"]
    seats: Collection[int]
    text: Msg

    def written(self) -> Json:
        return {"kind": self.kind, "seats": sorted(self.seats), "text": self.text}


class Verdict(NamedTuple):
    why: Msg | None
    text: Msg | None = None  # the headline, where the game has a better one than who wins
    occasion: Occasion | None = None

    def written(self, winners: Collection[int], players: int) -> Json:
        """The verdict as it is sent and stored."""
        return {
            "text": self.text or _who_wins(winners, players),
            "why": self.why,
            "occasion": self.occasion and self.occasion.written(),
        }


def about(id: str, seats: Iterable[int], **values: object) -> Msg:
    """A message about these seats, whose `count` is how many they are, for its verb to agree with."""
    named = sorted(seats)
    return Msg(id, seats=named, count=len(named), **values)


def in_units(unit: str, count: int) -> Msg:
    """A score with its unit: "3 points"."""
    return Msg(f"unit.{unit}.count", count=count)


def _who_wins(winners: Collection[int], players: int) -> Msg:
    if not winners:
        return Msg("verdict.nobody")
    return Msg("verdict.draw") if len(winners) == players else about("verdict.wins", winners)
