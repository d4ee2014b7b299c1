"""How long an expert may think."""

import time

THINKING_SECONDS = 0.25
BOARD_SECONDS = 0.6  # with the way to a worker and back, a move takes under a second
USUAL_PLAYOUTS = 2000  # about what fits into that time
STEPS_PER_PLAYOUT = 50  # a step is one imagined move, so a short playout counts for less than one


class Budget:
    """Runs out by this process's CPU time, or, where a count of playouts is given, by that alone."""

    def __init__(self, playouts: int | None = None, seconds: float | None = None) -> None:
        self._seconds = seconds or THINKING_SECONDS
        self.steps = 0
        self._playouts = playouts
        self._start = time.process_time()

    def used(self) -> float:
        """The share that has been spent: 1 or more once it has run out."""
        if self._playouts is None:
            return (time.process_time() - self._start) / self._seconds
        return self.steps / (self._playouts * STEPS_PER_PLAYOUT)
