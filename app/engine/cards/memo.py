"""What both a seat's moves and its prompt need is worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from app.engine.cards.game import AnyCardGame

GameT = TypeVar("GameT", bound=AnyCardGame)
T = TypeVar("T")


def once_per_turn(method: Callable[[GameT, int], T]) -> Callable[[GameT, int], T]:
    """For a method that takes a seat. Its answer is kept between two moves, and must not be changed."""
    name = method.__qualname__

    @wraps(method)
    def remembering(game: GameT, seat: int) -> T:
        if game.table.events:  # a move is being made
            return method(game, seat)
        answer: T | None = game.worked_out.get((name, seat))
        if answer is None:
            answer = game.worked_out[name, seat] = method(game, seat)
        return answer

    return remembering
