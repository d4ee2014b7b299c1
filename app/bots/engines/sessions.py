"""The two protocols. Each class is the `app.engine.outside` protocol of its name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from app.bots.budget import BOARD_SECONDS
from app.bots.engines.child import Child, EngineFault
from app.engine.outside import ProtocolName

LONGEST_ANSWER = 1000  # lines
USUAL_NODES = 100_000  # about what Fairy-Stockfish searches in a move's time


class Task(NamedTuple):
    """One move."""

    effort: float  # the share of a usual move's thought
    is_counted: bool  # not timed, so that it can be repeated
    seed: int


class Session(ABC):
    def __init__(self, child: Child) -> None:
        self._child = child
        self.task = Task(1, False, 0)

    @abstractmethod
    def greet(self) -> None:
        """Return once the engine is ready to think."""


class GtpSession(Session):
    def __init__(self, child: Child) -> None:
        super().__init__(child)
        self.name = ""
        self._commands: list[str] = []
        self._numbers = count(1)

    @property
    def effort(self) -> float:
        return self.task.effort

    @property
    def seed(self) -> int:
        return self.task.seed

    def greet(self) -> None:
        self.name, self._commands = self.ask("name"), self.ask("list_commands").split()

    def knows(self, command: str) -> bool:
        return command in self._commands

    def tell(self, *commands: str) -> None:
        self._exchange(*commands)

    def ask(self, command: str) -> str:
        return self._exchange(command)[0]

    def _exchange(self, *commands: str) -> list[str]:
        """All are sent at once. Their numbers show an answer that belongs to no command."""
        numbered = [(next(self._numbers), command) for command in commands]
        self._child.send(*(f"{number} {command}" for number, command in numbered))
        return [self._answer(number, command) for number, command in numbered]

    def _answer(self, number: int, command: str) -> str:
        while not (line := self._child.receive()):
            pass
        status, _, text = line.partition(" ")
        if status not in (f"={number}", "="):
            raise EngineFault(f"answered {command!r} with {line[:80]!r}")
        lines = [text]
        while line := self._child.receive():
            lines.append(line)
            if len(lines) > LONGEST_ANSWER:
                raise EngineFault(f"gave an endless answer to {command!r}")
        return "\n".join(lines).strip()


class UsiSession(Session):
    def greet(self) -> None:
        self._child.send("usi")
        self._await("usiok")
        self._wait_until_ready()

    def best_move(self, position: str) -> str:
        if self.task.is_counted:
            limit = f"nodes {round(USUAL_NODES * self.task.effort)}"
        else:
            limit = f"btime 0 wtime 0 byoyomi {round(1000 * BOARD_SECONDS * self.task.effort)}"
        self._wait_until_ready()  # which also passes over whatever it has said unasked
        self._child.send("usinewgame", f"position {position}", f"go {limit}")
        return next(iter(self._await("bestmove")), "")

    def _wait_until_ready(self) -> None:
        self._child.send("isready")
        self._await("readyok")

    def _await(self, keyword: str) -> list[str]:
        """The rest of the next line that begins so. The protocol has all other lines ignored."""
        while (words := self._child.receive().split())[:1] != [keyword]:
            pass
        return words[1:]


SESSIONS: Mapping[ProtocolName, type[GtpSession | UsiSession]] = {"gtp": GtpSession, "usi": UsiSession}
