"""Outside programs that play a game. Rules start no process, so a session with one is handed in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from app.engine.cards.sight import Sight

ProtocolName: TypeAlias = Literal["gtp", "usi"]


class Gtp(Protocol):
    """The Go Text Protocol. A refused command raises, and the caller need not catch it."""

    name: str  # the engine's own
    effort: float  # the share of a usual move's thought that this one may take
    seed: int

    def knows(self, command: str) -> bool: ...

    def tell(self, *commands: str) -> None: ...

    def ask(self, command: str) -> str: ...


class Usi(Protocol):
    def best_move(self, position: str) -> str:
        """For the arguments of the command `position`."""


@dataclass(frozen=True)
class OutsideEngine:
    """A game's `expert`, wherever such a program is installed or named in a setting."""

    protocol: ProtocolName
    usual: tuple[str, ...]  # the program to look for, and its arguments
    # Given that protocol's session: the engine's move, which the caller checks, or none to leave this
    # one to the built-in bot. A session is shared among games, so it must be told the whole position.
    move: Callable[[Sight[Any], Any], str | None]
    plays: Callable[[Any], bool] = lambda options: True  # whether it can play these house rules
