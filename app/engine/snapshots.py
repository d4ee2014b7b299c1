"""A game put by, so that going back in a long match need not play it again from its start."""

import io
import pickle
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)


class Snapshot(Generic[T_co]):
    """A pickle, which is smaller and quicker than a deep copy. It never leaves the process."""

    def __init__(self, game: T_co, logs: Sequence[list[Any]]) -> None:
        """`logs` are the game's lists that only grow. Their items are shared, and so cost nothing."""
        self._kind = type(game)
        self._logs = [list(log) for log in logs]
        file = io.BytesIO()
        _Pickler(file, [self._kind, *logs]).dump(game)
        self._pickle = file.getvalue()

    def restore(self) -> T_co:
        """A new game, which goes on by itself."""
        game: T_co = _Unpickler(io.BytesIO(self._pickle), [self._kind, *map(list, self._logs)]).load()
        return game


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, left_out: Sequence[object]) -> None:
        super().__init__(file)
        self._numbers = {id(value): number for number, value in enumerate(left_out)}

    def persistent_id(self, value: object) -> int | None:
        return self._numbers.get(id(value))


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, left_out: Sequence[object]) -> None:
        super().__init__(file)
        self._left_out = left_out

    def persistent_load(self, number: int) -> object:
        return self._left_out[number]
