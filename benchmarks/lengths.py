"""How long a match lasts: normal bots play it, and each move is given the time that a person would take.

python -m benchmarks.lengths drunkard            # print a game's lengths
python -m benchmarks.lengths --write             # all games', into app/games/lengths.toml
"""

from random import Random
from statistics import fmean
from typing import NamedTuple

from app.bots.arena import BotTable
from app.engine import CLOCK
from app.engine.cards.game import AnyCardGame
from app.engine.shuffles import Seeded
from app.games.listing import Listing

CHOICE_SECONDS = 4.0
NEXT_STEP_SECONDS = 2.0  # for a choice straight after one's own move
FORCED_SECONDS = 1.5  # for the only legal move
SUMMARY_SECONDS = 5.0  # to read a deal's score
FEWEST_MATCHES, MOST_MATCHES = 8, 60


class Played(NamedTuple):
    seconds: float
    moves: int
    stopped: bool  # by a limit, in any of its deals


class Length(NamedTuple):
    minutes: float  # the mean
    stopped: float  # the share of matches
    matches: int


def play(listing: Listing, preset: str | None, players: int, seed: str) -> Played:
    """Seats that are waited for together think together."""
    game = listing.start(players, {"preset": preset} if preset else {}, Seeded(seed))
    table = BotTable(game, ["normal"] * players, Random(seed))
    now = opened = game.watching_time(game.opening)
    asked: dict[int, float] = {}  # since when each seat has been waited for
    last, moves = CLOCK, 0
    while not game.over:
        asked = {seat: asked.get(seat, now) for seat in game.waiting()}
        seat, move = table.next_move()
        began = opened if game.moment else asked.pop(seat, now)
        now = max(now, began + _thinking(game, seat, again=seat == last))
        epoch, moment, rows = game.epoch, game.moment, len(game.sheet)
        now += game.watching_time(game.apply(seat, move))
        if len(game.sheet) > rows and not game.over:
            now += SUMMARY_SECONDS
        if game.moment != moment:
            opened = now
        if game.epoch != epoch:
            asked = {}
        last, moves = seat, moves + 1
    return Played(now, moves, any(note["id"] == "stopped" for row in game.sheet for note in row["notes"]))


def _thinking(game: AnyCardGame, seat: int, *, again: bool) -> float:
    if game.moment:
        return (game.moment.millis if seat == CLOCK else game.moment.reaction) / 1000
    if len(game.legal()[seat]) == 1:
        return FORCED_SECONDS
    return NEXT_STEP_SECONDS if again else CHOICE_SECONDS


def measure(listing: Listing, preset: str | None, players: int, moves: int, seed: int = 0) -> Length:
    """Matches are counted off in moves, not seconds, so that every machine plays the same ones."""
    matches: list[Played] = []
    while len(matches) < FEWEST_MATCHES or (moves > 0 and len(matches) < MOST_MATCHES):
        matches.append(play(listing, preset, players, f"{seed}:{len(matches)}"))
        moves -= matches[-1].moves
    seconds, _, stopped = map(fmean, zip(*matches, strict=True))
    return Length(seconds / 60, stopped, len(matches))
