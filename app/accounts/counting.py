"""Counts finished matches towards tallies and ratings, each exactly once.

The commit that ends a match only puts it on the `uncounted` list. It comes off that list in the transaction
that counts it, so a crash leaves both undone or both done. Counting inside the journal's group commit would
lock people's rows in no fixed order, and processes could deadlock over them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.ratings import Rating, places, rate
from app.store import results
from app.store.database import Database
from app.store.results import Finished

BATCH = 20  # matches in a transaction, which in SQLite holds up every move


async def count_finished(database: Database) -> None:
    """Any process may call it at any time. With nothing to count, it is one read."""
    async with database.read() as connection:
        more = await results.any_uncounted(connection)
    while more:
        async with database.write() as connection:
            await results.lock(connection)
            batch = await results.take_uncounted(connection, BATCH)
            await results.settle_seats(connection, [seat for each in batch for seat in _outcomes(each)])
            await results.add_to_tallies(connection, [row for each in batch for row in _tallies(each)])
            for finished in filter(_is_rated, batch):
                await _rate(connection, finished)
        more = len(batch) == BATCH


def _people(finished: Finished) -> dict[str, Row[Any]]:
    """Everybody who played, each at one seat though they may have held two."""
    return {holder.user: holder for holder in finished.holders if holder.user}


def _sides(finished: Finished) -> list[list[int]]:
    return list(finished.match.opening["layout"]["sides"])


def _outcomes(finished: Finished) -> Iterator[dict[str, Any]]:
    side_of = {seat: number for number, side in enumerate(_sides(finished)) for seat in side}
    for user, holder in _people(finished).items():
        row = {"match": finished.match.id, "at_seat": holder.seat, "at_turn": holder.turn}
        yield row | {
            "user_id": user,
            "side": side_of[holder.seat],
            "won": holder.seat in finished.match.winners,
        }


def _tallies(finished: Finished) -> Iterator[dict[str, Any]]:
    """A deal's figures go to those who played that deal."""
    match = finished.match
    users = {(holder.seat, holder.turn): holder.user for holder in finished.holders}
    figures: dict[str, Counter[str]] = defaultdict(Counter)
    for row in finished.sheet:
        for seat, (cell, turns) in enumerate(zip(row.cells, row.holders, strict=True)):
            for user in {users.get((seat, turn)) for turn in turns}:
                if user:
                    figures[user].update(cell["figures"])
    for user, holder in _people(finished).items():
        sums = {**figures[user], "matches": 1, "wins": int(holder.seat in match.winners)}
        key = {"user_id": user, "game": match.game, "public": match.public}
        if holder.name:  # a deleted account keeps no figures
            yield from (key | {"figure": name, "total": total} for name, total in sums.items() if total)


def _starters(finished: Finished) -> list[Row[Any]]:
    """A rating follows whoever began in a seat, so that walking away does not escape a loss."""
    return [holder for holder in finished.holders if holder.turn == 0]


def _is_rated(finished: Finished) -> bool:
    """Public, begun by a different person in every seat, from nothing, and with honestly shuffled decks."""
    match, starters = finished.match, _starters(finished)
    return bool(
        match.public
        and len({holder.user for holder in starters if holder.user}) == len(starters)
        and len(_sides(finished)) > 1
        and not any(match.opening["totals"])
        and "fairness" in match.record
    )


async def _rate(connection: AsyncConnection, finished: Finished) -> None:
    match, starters, sides = finished.match, _starters(finished), _sides(finished)
    known = await results.ratings_in(connection, match.game, [holder.user for holder in starters])
    stored = [known.get(holder.user) for holder in starters]
    ranks = places(sides, match.totals, match.winners, lowest_wins=match.opening["layout"]["lowest_wins"])
    after = rate([Rating(row.mu, row.sigma) if row else Rating() for row in stored], sides, ranks)
    rows = [
        {"user_id": holder.user, "game": match.game, **rating._asdict()}
        | {"points": rating.points, "matches": row.matches + 1 if row else 1}
        for holder, row, rating in zip(starters, stored, after, strict=True)
        if holder.name
    ]
    if rows:
        await results.set_ratings(connection, match.id, rows)
