"""Bots that search. They are never run on the event loop."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from app.engine.cards.sight import Level, Sight
from app.engine.outside import OutsideEngine


class Allowance(Protocol):
    """How long a bot may think. Rules have no clock, so one is handed in."""

    steps: int  # the bot adds one for about five microseconds of work, so that tests can count and not time

    def used(self) -> float:
        """The share that has been spent: 1 or more once it has run out."""


@dataclass(frozen=True)
class Thinker:
    # Its move, or none if it is not waited for and would rather not make one.
    think: Callable[[Sight[Any], Level, Random, Allowance], str | None]
    has_expert: bool = False
    # During a negotiation: the moves that lead to a fair settlement, which the table offers in one tap.
    settle: Callable[[Sight[Any], Random, Allowance], list[str]] | None = None
    engine: OutsideEngine | None = None
