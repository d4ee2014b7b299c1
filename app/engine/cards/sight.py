"""All that a bot is given: what its seat was sent and the game's public facts."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, TypeAlias, TypeVar

from app.engine.cards.pack import Card
from app.engine.facts import Fact
from app.engine.json_types import Json
from app.engine.options import OptionsT

Level: TypeAlias = Literal["easy", "normal", "expert"]

FactT = TypeVar("FactT", bound=Fact)


@dataclass(frozen=True)
class Sight(Generic[OptionsT]):
    """Plain data, so that it can be handed to another process.

    Its marks, prompt, captions and messages are there for the coach to display. Bots read `facts` instead.
    """

    game: str
    options: OptionsT
    players: int
    seat: int
    table: Json
    turn: Json
    events: list[Json]  # of this deal, oldest first: the bot's memory
    facts: tuple[Fact, ...]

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

    def moved(self, to: str) -> list[Json]:
        """This deal's `move` events into zones of this name."""
        return [e for e in self.events if e["event"] == "move" and e["to"].partition(":")[0] == to]

    def facts_of(self, kind: type[FactT]) -> list[FactT]:
        """The facts of this kind, oldest first."""
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def fact(self, kind: type[FactT]) -> FactT | None:
        """The latest fact of this kind."""
        return next((fact for fact in reversed(self.facts) if isinstance(fact, kind)), None)

    def require(self, kind: type[FactT]) -> FactT:
        """As `fact`, where the rules are sure to state one."""
        fact = self.fact(kind)
        assert fact is not None, f"{self.game} states no {kind.__name__}"
        return fact


def seat_of(zone_id: str) -> int | None:
    """Whose zone an event names: 2 for `hand:2`."""
    _, _, seat = zone_id.partition(":")
    return int(seat) if seat else None


# A bot returns one of its legal moves, or nothing if it is not waited for and would rather not move.
Bot: TypeAlias = Callable[[Sight[OptionsT], Level, Random], str | None]
