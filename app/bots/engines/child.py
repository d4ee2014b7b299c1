"""A program that is spoken to in lines, and is never waited for past a deadline."""

import math
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue

LONGEST_LINE = 32_768  # bytes
MOST_UNREAD = 128  # lines; after that the program has to wait
STOP_SECONDS = 1

_GUARD = Path(__file__).with_name("guard.py")


class EngineFault(Exception):
    """Its text completes "The engine…"."""


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        self._deadline = math.inf
        self._is_stopped = False
        self._lines = Queue[bytes](MOST_UNREAD)
        try:
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", str(_GUARD), *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # a signal to the worker's whole group must leave it to do its job
            )
        except OSError as error:
            raise EngineFault(f"could not be started: {error}") from None
        threading.Thread(target=self._read, daemon=True).start()

    def allow(self, seconds: float) -> None:
        """For all that is received from now on."""
        self._deadline = time.monotonic() + seconds

    def send(self, *lines: str) -> None:
        assert self._guard.stdin
        try:
            self._guard.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._guard.stdin.flush()
        except (OSError, ValueError):
            raise EngineFault("has ended") from None

    def receive(self) -> str:
        try:
            if (left := self._deadline - time.monotonic()) <= 0:  # however much it still has to say
                raise Empty
            line = self._lines.get(timeout=left)
        except Empty:
            raise EngineFault("did not answer in time") from None
        if not line.endswith(b"\n"):
            raise EngineFault("wrote an endless line" if len(line) == LONGEST_LINE else "has ended")
        return line.decode(errors="replace").strip()

    def stop(self) -> None:
        assert self._guard.stdin
        self._is_stopped = True
        with suppress(OSError):
            self._guard.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._guard.wait(STOP_SECONDS)
        with suppress(Empty):  # the reader may be waiting for room
            while True:
                self._lines.get_nowait()

    def _read(self) -> None:
        assert self._guard.stdout
        with self._guard.stdout as output:
            while not self._is_stopped:
                self._lines.put(line := output.readline(LONGEST_LINE))
                if not line.endswith(b"\n"):
                    return
