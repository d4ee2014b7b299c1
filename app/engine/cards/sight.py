"""All that a bot is given: what its seat was sent, and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, TypeAlias

from app.engine.cards.pack import Card
from app.engine.json_types import Json
from app.engine.options import OptionsT

Level: TypeAlias = Literal["easy", "normal", "expert"]


@dataclass(frozen=True)
class Sight(Generic[OptionsT]):
    """Plain data in the shapes of the wire, so it can be handed to another process."""

    game: str
    options: OptionsT
    players: int
    seat: int
    table: Json
    turn: Json
    events: list[Json]  # of this deal, oldest first: the bot's memory

    @property
    def legal(self) -> list[str]:
        return list(self.turn["legal"])

    @property
    def hand(self) -> list[Card]:
        return self.cards("hand", self.seat)

    def args(self, verb: str) -> list[str]:
        """What follows the verb in each of its legal moves: the cards of `play`, say."""
        return [move.partition(" ")[2] for move in self.legal if move.partition(" ")[0] == verb]

    def zone(self, name: str, seat: int | None = None) -> Json:
        zone: Json = self.table["zones"][name if seat is None else f"{name}:{seat}"]
        return zone

    def cards(self, name: str, seat: int | None = None) -> list[Card]:
        """The faces seen in a zone, in order."""
        return [card for card in self.zone(name, seat)["cards"] if card]

    def count(self, name: str, seat: int | None = None) -> int:
        return int(self.zone(name, seat)["count"])

    def mark(self, id: str, seat: int | None = None) -> Json | None:
        """The values of a mark that stands now, at that seat or at none."""
        marks = self.table["marks"]
        return next((m["text"] for m in marks if m["text"]["id"] == id and m.get("seat") == seat), None)

    def moved(self, to: str) -> list[Json]:
        """This deal's `move` events into zones of this name."""
        return [e for e in self.events if e["event"] == "move" and e["to"].partition(":")[0] == to]

    def said(self, id: str) -> list[Json]:
        """This deal's `say` events with this message."""
        return [e for e in self.events if e["event"] == "say" and e["text"]["id"] == id]


def seat_of(zone_id: str) -> int | None:
    """Whose zone an event names: 2 for `hand:2`."""
    _, _, seat = zone_id.partition(":")
    return int(seat) if seat else None


# A bot returns one of its legal moves, or nothing if it is not waited for and would rather not move.
Bot: TypeAlias = Callable[[Sight[OptionsT], Level, Random], str | None]
