"""Bots against each other, on the same deals in every seating."""

import math
import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from app.bots import choose
from app.bots.workers import start_workers
from app.engine import CLOCK, Level
from app.engine.rulebook import AnyGame
from app.engine.shuffles import Seeded
from app.games import find_game

Player: TypeAlias = Level | Literal["random"]

FEW_ROUNDS_95 = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78}  # Student's t, by degrees of freedom


class SeatResult(NamedTuple):
    """How one seat fared in one deal or match."""

    bot: Player
    score: int
    won: bool | None  # None if every seat did equally well
    thinking: list[float]  # seconds of CPU for each of its moves


class Estimate(NamedTuple):
    mean: float
    margin: float | None  # half of the 95% interval; one deal gives none


class Standing(NamedTuple):
    bot: Player
    seats: int
    score: Estimate
    wins: Estimate | None  # its share of the decided deals or matches
    mean_seconds: float
    worst_seconds: float


@dataclass(frozen=True)
class Contest:
    game: str
    bots: tuple[Player, ...]
    options: Mapping[str, Any]
    whole_matches: bool = False
    seed: int = 0
    playouts: int | None = None

    def seatings(self) -> list[tuple[Player, ...]]:
        """The bots move round the table together, so partners stay partners."""
        turns = (self.bots[first:] + self.bots[:first] for first in range(len(self.bots)))
        return list(dict.fromkeys(turns))

    def run(self, count: int, jobs: int) -> Iterator[list[SeatResult]]:
        if jobs == 1:
            yield from map(self.play_round, range(count))
            return
        workers = start_workers(jobs)
        try:
            yield from workers.map(self.play_round, range(count))
        finally:
            workers.shutdown(cancel_futures=True)

    def play_round(self, number: int) -> list[SeatResult]:
        """The same cards, once in each seating."""
        return [result for seating in self.seatings() for result in self._play(number, seating)]

    def start(self, number: int) -> AnyGame:
        players, shuffler = len(self.bots), Seeded(f"{self.seed}:{number}")
        return find_game(self.game).start(players, self.options, shuffler, dealer=number % players)

    def _play(self, number: int, seating: Sequence[Player]) -> list[SeatResult]:
        game = self.start(number)
        table = BotTable(game, seating, Random(f"{self.seed}:{number}:bots"), self.playouts)
        while not game.over and (self.whole_matches or not game.sheet):
            game.apply(*table.next_move())
        best = min(game.totals) if game.lowest_wins else max(game.totals)
        winners = game.winners or [seat for seat in game.seats if game.totals[seat] == best]
        decided = len(winners) < game.players
        return [
            SeatResult(bot, game.totals[seat], seat in winners if decided else None, table.thinking[seat])
            for seat, bot in enumerate(seating)
        ]


class BotTable:
    """A match with a bot in every seat."""

    def __init__(
        self, game: AnyGame, bots: Sequence[Player], random: Random, playouts: int | None = None
    ) -> None:
        self.thinking: list[list[float]] = [[] for _ in bots]
        self._game = game
        self._bots = bots
        self._random = random
        self._playouts = playouts
        self._observer = game.observer()

    def next_move(self) -> tuple[int, str]:
        """Of several seats that may move, chance decides who is first. Time runs out if all decline."""
        seats = [seat for seat in self._game.legal() if seat != CLOCK]
        self._random.shuffle(seats)
        for seat in seats:
            if move := self._ask(seat):
                return seat, move
        return CLOCK, "time"

    def _ask(self, seat: int) -> str | None:
        bot, started = self._bots[seat], time.process_time()
        if bot == "random":
            declining = [] if seat in self._game.waiting() else [None]
            move = self._random.choice([*self._game.legal()[seat], *declining])
        else:
            move = choose(self._observer.sight(seat), bot, self._random, playouts=self._playouts)
        self.thinking[seat].append(time.process_time() - started)
        return move


def standings(bots: Sequence[Player], rounds: Sequence[Sequence[SeatResult]]) -> list[Standing]:
    return [_standing(bot, bots.count(bot), rounds) for bot in dict.fromkeys(bots)]


def _standing(bot: Player, seats: int, rounds: Sequence[Sequence[SeatResult]]) -> Standing:
    own = [[result for result in results if result.bot == bot] for results in rounds]
    scores = [[result.score for result in results] for results in own]
    wins = [[result.won for result in results if result.won is not None] for results in own]
    thinking = [seconds for results in own for result in results for seconds in result.thinking] or [0.0]
    share = estimate(wins) if any(wins) else None
    return Standing(bot, seats, estimate(scores), share, statistics.fmean(thinking), max(thinking))


def estimate(rounds: Sequence[Sequence[float]]) -> Estimate:
    """The mean of all the figures. Those of a round share their cards, so rounds are the unit of error."""
    count = sum(map(len, rounds))
    mean = sum(map(sum, rounds)) / count
    if len(rounds) < 2:
        return Estimate(mean, None)
    spread = statistics.stdev(sum(figures) - mean * len(figures) for figures in rounds)
    return Estimate(mean, _errors_95(len(rounds) - 1) * spread * math.sqrt(len(rounds)) / count)


def _errors_95(freedom: int) -> float:
    """How many standard errors make a 95% interval. The series is within 1% of Student's t."""
    return FEW_ROUNDS_95.get(freedom, 1.96 + 2.4 / freedom + 3 / freedom**2)
