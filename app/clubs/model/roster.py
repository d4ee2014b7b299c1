"""What an event knows of its club's people just now."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Roster:
    members: frozenset[str] = frozenset()
    here: frozenset[str] = frozenset()  # the members who have just had the club's pages open
    merged: Mapping[str, str] = field(default_factory=dict)  # a guest who has signed in, and as whom
    ratings: Mapping[str, int] = field(default_factory=dict)  # in the event's game, for seeding

    def person(self, user: str) -> str:
        return self.merged.get(user, user)
