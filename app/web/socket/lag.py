"""A socket's round trip, as the server measures it: from a `pong` that it sends to the client's echo."""

import time
from random import getrandbits

SAMPLES = 5


class Lag:
    __slots__ = ("_probe", "_samples", "_sent", "round_trip")

    def __init__(self) -> None:
        self._probe: int | None = None
        self._sent = 0.0
        self._samples: tuple[float, ...] = ()
        self.round_trip = 0.0  # the least of the last few, since noise only ever adds to one

    def probe(self) -> int:
        """It need not be secret: whoever echoes early only has their own moves held longer."""
        self._probe, self._sent = getrandbits(31), time.monotonic()
        return self._probe

    def echo(self, probe: int | None) -> None:
        if probe is not None and probe == self._probe:
            self._probe = None
            self._samples = (*self._samples, time.monotonic() - self._sent)[-SAMPLES:]
            self.round_trip = min(self._samples)
