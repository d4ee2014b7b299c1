"""The clocks of a match: a limit for each move, or a bank of time for each seat. Times are handed in."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from msgspec import Struct

NEGOTIATION_SECONDS = 120  # with a bank, which sets no limit for a move


class Bank(Struct, frozen=True):
    """After `seconds`, a move has `byoyomi` seconds, and overrunning them uses up one of the `periods`."""

    seconds: int
    increment: int = 0
    byoyomi: int = 0
    periods: int = 0


class Reserve(NamedTuple):
    """What is left of a seat's bank."""

    seconds: float
    periods: int


class _Negotiation(NamedTuple):
    number: int
    start: float


class Clocks:
    """A seat's turn runs from when the table begins to wait for it until it moves or is not waited for."""

    __slots__ = ("_bank", "_limit", "_negotiation", "_paused_at", "_reserves", "_started")

    def __init__(self, players: int, limit: int | None, bank: Bank | None) -> None:
        self._limit = limit
        self._bank = bank
        self._reserves = [Reserve(bank.seconds, bank.periods)] * players if bank else []
        self._started: dict[int, float] = {}  # by seat, for the turns that are running
        self._paused_at: float | None = None
        self._negotiation: _Negotiation | None = None

    @property
    def turn_starts(self) -> Mapping[int, float]:
        return self._started

    def deadlines(self) -> dict[int, float]:
        """By seat, when each running turn is out of time."""
        if self._paused_at is not None:
            return {}
        if self._negotiation:
            seconds = NEGOTIATION_SECONDS if self._bank else self._limit
            return dict.fromkeys(self._started, self._negotiation.start + seconds) if seconds else {}
        if bank := self._bank:
            return {
                seat: start + self._reserves[seat].seconds + self._reserves[seat].periods * bank.byoyomi
                for seat, start in self._started.items()
            }
        return {seat: start + self._limit for seat, start in self._started.items()} if self._limit else {}

    def reserves(self, now: float) -> list[Reserve]:
        """By seat, or nothing without a bank."""
        if self._negotiation:
            return list(self._reserves)
        now = self._paused_at or now
        return [
            self._spent(reserve, now - self._started.get(seat, now))
            for seat, reserve in enumerate(self._reserves)
        ]

    def end_turn(self, seat: int, now: float, *, moved: bool = False) -> None:
        start = self._started.pop(seat, None)
        if start is not None and not self._negotiation and (bank := self._bank):
            seconds, periods = self._spent(self._reserves[seat], (self._paused_at or now) - start)
            self._reserves[seat] = Reserve(seconds + bank.increment if moved else seconds, periods)

    def wait_for(self, seats: Collection[int], now: float, start: float) -> None:
        """End the other seats' turns, and begin any of these that are not yet running at `start`."""
        for seat in [seat for seat in self._started if seat not in seats]:
            self.end_turn(seat, now)
        for seat in seats:
            self._started.setdefault(seat, self._paused_at or start)

    def negotiate(self, number: int | None, now: float) -> None:
        """While a negotiation lasts, all turns have its one deadline, and no bank is spent."""
        if number is None:
            self._negotiation = None
        elif not self._negotiation or self._negotiation.number != number:
            self._negotiation = _Negotiation(number, self._paused_at or now)

    def pause(self, now: float) -> None:
        if self._paused_at is None:
            self._paused_at = now

    def resume(self, now: float) -> None:
        if self._paused_at is not None:
            self.give_back(now - self._paused_at, now)
            self._paused_at = None

    def give_back(self, seconds: float, now: float) -> None:
        """No turn gets back more than it has used."""
        self._put_off(lambda start: min(start + seconds, max(start, now)))

    def add(self, seconds: float) -> None:
        """To every seat's bank, or else to the turns that are running."""
        self._reserves = [Reserve(left + seconds, periods) for left, periods in self._reserves]
        if not self._bank:
            self._put_off(lambda start: start + seconds)

    def _put_off(self, later: Callable[[float], float]) -> None:
        self._started = {seat: later(start) for seat, start in self._started.items()}
        if self._negotiation:
            self._negotiation = self._negotiation._replace(start=later(self._negotiation.start))

    def _spent(self, reserve: Reserve, seconds: float) -> Reserve:
        overrun = max(seconds, 0) - reserve.seconds
        if overrun <= 0:
            return Reserve(-overrun, reserve.periods)
        used = int(overrun // self._bank.byoyomi) if self._bank and self._bank.byoyomi else 0
        return Reserve(0, max(reserve.periods - used, 0))
