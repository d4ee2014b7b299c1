"""Counts finished matches towards tallies and ratings, each exactly once.

The commit that ends a match only puts it in the outbox. It leaves the outbox in the transaction that counts
it, so a crash leaves both undone or both done. Counting inside the journal's group commit would lock
people's rows in no fixed order, and processes could deadlock over them.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.ratings import Rating, rate
from app.store import outbox, rooms
from app.store.clubs import ratings as club_ratings
from app.store.database import Database, Unavailable
from app.store.matches import results
from app.store.matches.results import Finished

BATCH = 20  # matches in a transaction, which in SQLite holds up every move

log = logging.getLogger(__name__)


async def count_finished(database: Database) -> None:
    """Any process may call it at any time. With nothing to count, it is one read."""
    more = True
    while more:
        async with database.read() as connection:
            items = await outbox.due(connection, [outbox.MatchOver.kind()], BATCH)
        if items:
            await _count_or_postpone(database, items)
        more = len(items) == BATCH


@asynccontextmanager
async def once_per_person(connection: AsyncConnection, guest: str, heir: str) -> AsyncIterator[None]:
    """Wraps a merge. Matches that were counted for both ids are counted again, for the one person."""
    ids = await results.counted_for_both(connection, guest, heir)
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    for batch in batches:
        await _subtract(connection, batch)
    yield
    for batch in batches:
        await _add_up(connection, await results.load(connection, batch))


async def uncount(connection: AsyncConnection, match: str) -> bool:
    """Before a result is changed, under `results.lock`. Returns whether the match had been counted."""
    await rooms.lock(connection, await results.rooms_of(connection, [match]))
    if was_counted := await results.clear_seat_results(connection, match):
        await _subtract(connection, [match])
    return was_counted


async def count_again(connection: AsyncConnection, match: str) -> None:
    """After `uncount`. Ratings stay as they are, since later ones have been built on them."""
    await _add_up(connection, await results.load(connection, [match]))


async def _subtract(connection: AsyncConnection, ids: Sequence[str]) -> None:
    counted = [row for each in await results.load(connection, ids) for row in _tallies(each)]
    await results.add_to_tallies(connection, [row | {"total": -row["total"]} for row in counted])


async def _count_or_postpone(database: Database, items: Sequence[Row[Any]]) -> None:
    try:
        async with database.write() as connection:
            await results.lock(connection)
            await _count(
                connection, [item.payload["match"] for item in await outbox.remove(connection, items)]
            )
    except Unavailable:
        raise
    except Exception:
        if len(items) > 1:  # one match's fault must not hold up the others
            for item in items:
                await _count_or_postpone(database, [item])
            return
        log.exception("A match could not be counted, and will be retried", extra={"item": items[0].id})
        async with database.write() as connection:
            await outbox.postpone(connection, items[0])


async def _count(connection: AsyncConnection, ids: Sequence[str]) -> None:
    await rooms.lock(connection, await results.rooms_of(connection, ids))
    batch = await results.load(connection, ids)
    await _add_up(connection, batch)
    for finished in batch:
        if finished.match.rated:
            await _rate(connection, finished)


async def _add_up(connection: AsyncConnection, batch: Sequence[Finished]) -> None:
    await results.set_seat_results(connection, [seat for each in batch for seat in _seat_results(each)])
    await results.add_to_tallies(connection, [row for each in batch for row in _tallies(each)])


def _people(finished: Finished) -> dict[str, Row[Any]]:
    """Everybody who played, each at one seat though they may have held two."""
    return {holder.user: holder for holder in finished.holders if holder.user}


def _sides(finished: Finished) -> list[list[int]]:
    return list(finished.match.opening["layout"]["sides"])


def _seat_results(finished: Finished) -> Iterator[dict[str, Any]]:
    """One row of each person has the result, and their other rows have none."""
    side_of = {seat: number for number, side in enumerate(_sides(finished)) for seat in side}
    people = _people(finished)
    for holder in finished.holders:
        row = {"match": finished.match.id, "at_seat": holder.seat, "at_turn": holder.turn}
        if people.get(holder.user) is holder:
            yield row | {"side": side_of[holder.seat], "won": holder.seat in finished.match.winners}
        elif holder.user:
            yield row | {"side": None, "won": None}


def _tallies(finished: Finished) -> Iterator[dict[str, Any]]:
    """A deal's figures go to those who played that deal."""
    match = finished.match
    users = {(holder.seat, holder.turn): holder.user for holder in finished.holders}
    figures: dict[str, Counter[str]] = defaultdict(Counter)
    for (seat, turns), added in finished.figures.items():
        for user in {users.get((seat, turn)) for turn in turns}:
            if user:
                figures[user].update(added)
    for user, holder in _people(finished).items():
        sums = {**figures[user], "matches": 1, "wins": int(holder.seat in match.winners)}
        key = {"user_id": user, "game": match.game, "public": match.public}
        if holder.name:  # a deleted account keeps no figures
            yield from (key | {"figure": name, "total": total} for name, total in sums.items() if total)


async def _rate(connection: AsyncConnection, finished: Finished) -> None:
    """A rating follows whoever began in a seat, so that walking away does not escape a loss."""
    match, starters = finished.match, [holder for holder in finished.holders if holder.turn == 0]
    people = {holder.user for holder in starters if holder.user}
    if len(people) < len(starters):  # a merge has shown two of them to be one person
        await results.set_unrated(connection, match.id)
        return
    if match.public and (
        rows := _rated(finished, starters, await results.ratings_in(connection, match.game, people))
    ):
        await results.set_ratings(connection, match.id, rows)
    if club := match.club_id:
        known = await club_ratings.in_game(connection, club, match.game)
        await club_ratings.save(connection, club, _rated(finished, starters, known))


def _rated(
    finished: Finished, starters: Sequence[Row[Any]], known: Mapping[str, Row[Any]]
) -> list[dict[str, Any]]:
    """Each starter's rating after the match."""
    match = finished.match
    stored = [known.get(holder.user) for holder in starters]
    before = [Rating(row.mu, row.sigma) if row else Rating() for row in stored]
    return [
        {"user_id": holder.user, "game": match.game, **rating._asdict()}
        | {"points": rating.points, "matches": row.matches + 1 if row else 1}
        for holder, row, rating in zip(
            starters, stored, rate(before, _sides(finished), match.ranks), strict=True
        )
        if holder.name
    ]
