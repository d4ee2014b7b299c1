"""What every game's teacher has in common. The search says which move is better; a teacher says why."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from app.bots.search import Choice
from app.engine import Card, Msg, Sight


class Remark(NamedTuple):
    name: str
    values: Mapping[str, Any]


def remark(name: str, **values: Any) -> Remark:
    return Remark(name, values)


class Reason(NamedTuple):
    text: Msg
    habit: str  # the kind of mistake that a player makes who overlooks it


class Teacher(ABC):
    """For one position. A remark states only what follows from the seat's sight, however the cards lie."""

    topic: ClassVar[str]  # a remark's text is `reason.<topic>.<name>`
    habits: ClassVar[Mapping[str, str]]  # by the name of a remark, the most telling first

    def __init__(self, sight: Sight[Any]) -> None:
        self.sight, self.seat = sight, sight.seat
        self.hand = sight.hand if f"hand:{sight.seat}" in sight.table["zones"] else []

    @abstractmethod
    def merits(self, choice: Choice) -> Iterator[Remark]:
        """What speaks for a move."""

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        """What speaks against a move, and not against the better one."""
        return iter(())

    def still_out(self) -> dict[Card, int | None]:
        """The cards that others may hold, strongest first, each with the seat that is known to hold it."""
        return {}

    def alternatives(self, move: str, choices: list[Choice]) -> list[Choice]:
        """Given the expert's choices, those that it is fair to set against this move."""
        return choices

    def why(self, choice: Choice) -> Reason | None:
        return self._most_telling(self.merits(choice))

    def why_not(self, move: str, better: Choice) -> Reason | None:
        """A fault of the move, or a merit that it lacks and the better one has."""
        return self._most_telling([*self.faults(move, better), *self.advantages(better, move)])

    def why_rather(self, choice: Choice, other: str) -> Reason | None:
        """None if more is to be said for the other move, since the choice's merit is then not the point."""
        merits = self.advantages(choice, other)
        against = self.advantages(Choice(other), choice.move)
        reason = self._most_telling(merits)
        return reason if reason == self._most_telling([*merits, *against]) else None

    def advantages(self, choice: Choice, other: str) -> list[Remark]:
        """The merits of the choice that the other move lacks."""
        shared = {merit.name for merit in self.merits(Choice(other))}
        return [merit for merit in self.merits(choice) if merit.name not in shared]

    def _most_telling(self, remarks: Iterable[Remark]) -> Reason | None:
        order = list(self.habits)
        best = min(remarks, key=lambda each: order.index(each.name), default=None)
        if best is None:
            return None
        return Reason(Msg(f"reason.{self.topic}.{best.name}", **best.values), self.habits[best.name])
