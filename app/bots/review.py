"""The decisions of a finished match that cost a seat most, and its best, judged on what it could see then."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from app.bots.budget import USUAL_PLAYOUTS
from app.bots.coach.judging import GoodMove, Slip, judge
from app.bots.experts import expert_for
from app.bots.pool import Pool
from app.engine import Refused
from app.engine.cards.game import AnyCardGame
from app.engine.records.record import Record
from app.engine.records.referee import set_up
from app.engine.rulebook import with_cards
from app.games import find_game

MOST_SLIPS = 5  # how many slips a review shows
MOST_GOOD_MOVES = 2
BATCH = 4  # decisions given to a worker at a time


class Progress(NamedTuple):
    done: int = 0  # decisions
    total: int = 0
    slips: list[Slip] | None = None  # the costliest so far, in that order; none before the work has begun
    good_moves: list[GoodMove] | None = None  # none, too, in older reviews

    @property
    def finished(self) -> bool:
        return self.slips is not None and self.done == self.total


class Skipped(NamedTuple):
    """What somebody else may have played at the seat."""

    moves: Collection[int] = ()
    deals: Collection[int] = ()  # in an older match, which does not say who made each move


NOTHING = Skipped()


def can_review(game_id: str, options: Mapping[str, Any]) -> bool:
    """Whether an expert knows these house rules, which may be those of a match long past."""
    try:
        return bool(expert_for(game_id, find_game(game_id).options.resolve(options)))
    except Refused:
        return False


async def review(
    pool: Pool,
    record: Record,
    seat: int,
    since: Progress,
    *,
    skipped: Skipped = NOTHING,
    playouts: int = USUAL_PLAYOUTS,
) -> AsyncIterator[Progress]:
    """Go on from `since`. The same record always gets the same review, wherever it was interrupted."""
    indexes = await pool.in_background(decisions_of, record, seat, skipped)
    slips, good_moves = since.slips or [], since.good_moves or []
    yield Progress(since.done, len(indexes), slips, good_moves)
    for done in range(since.done, len(indexes), BATCH):
        batch = indexes[done : done + BATCH]
        new_slips, new_good_moves = await pool.in_background(weigh, record, seat, batch, playouts)
        slips, good_moves = _costliest(slips + new_slips), _finest(good_moves + new_good_moves)
        yield Progress(done + len(batch), len(indexes), slips, good_moves)


def decisions_of(record: Record, seat: int, skipped: Skipped = NOTHING) -> list[int]:
    """The indexes of the moves at which the table waited for the seat and it had a choice."""
    return [
        index
        for index, game in _positions(record)
        if record.moves[index][0] == seat and seat in game.waiting() and len(game.legal().get(seat, ())) > 1
        if index not in skipped.moves and game.deals not in skipped.deals
    ]


def weigh(
    record: Record, seat: int, indexes: Sequence[int], playouts: int
) -> tuple[list[Slip], list[GoodMove]]:
    slips, good_moves = [], []
    for index, game in _positions(record):
        if index > max(indexes, default=-1):
            break
        if index in indexes:
            moves = [move for mover, move in record.moves[index:] if mover == seat]
            slip, good_move = judge(game.observer().sight(seat), index, moves, playouts)
            slips += [slip] if slip else []
            good_moves += [good_move] if good_move else []
    return slips, good_moves


def _costliest(slips: list[Slip]) -> list[Slip]:
    """Those that put the match at risk come first. A move that is missed again and again is one slip."""
    by_move: dict[tuple[int, str], Slip] = {}
    for slip in sorted(slips, key=lambda slip: (bool(slip["cost"]), -slip["cost"])):
        by_move.setdefault((slip["deal"], slip["better"]["move"]), slip)
    return list(by_move.values())[:MOST_SLIPS]


def _finest(moves: list[GoodMove]) -> list[GoodMove]:
    """Each of another kind."""
    by_kind: dict[str, GoodMove] = {}
    for move in sorted(moves, key=lambda move: (-move["subtlety"], -move["gain"])):
        by_kind.setdefault(move["habit"], move)
    return list(by_kind.values())[:MOST_GOOD_MOVES]


def _positions(record: Record) -> Iterator[tuple[int, AnyCardGame]]:
    game = with_cards(set_up(find_game(record.game), record))
    for index, (seat, move) in enumerate(record.moves):
        yield index, game
        game.apply(seat, move)
