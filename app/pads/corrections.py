"""A labelled correction to the totals of an online match that has ended, if all its players agree.

It is one more row on the stored sheet. The record, the replay and ratings stay as played.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import counting
from app.core.errors import Forbidden, Stale
from app.core.messages import Msg, Refused
from app.engine.outcome import rank_seats
from app.engine.sheet import Row as SheetRow
from app.engine.verdict import Verdict
from app.store import users
from app.store.database import Database
from app.store.matches import corrections, history, results, writing
from app.texts.typed import clean_title

MOST_CORRECTIONS = 20  # proposed for one match


def objection(match: Row[Any]) -> Msg | None:
    if match.public or match.event_id or match.withheld_until or match.keeper_id:
        return Msg("correction.private-only")
    return Msg("correction.not-ended") if match.status == "playing" else None


async def voters(connection: AsyncConnection, match: Row[Any]) -> dict[int, str]:
    """By seat, the last person to hold it. Bots and deleted accounts are not asked."""
    seats = (await history.holders(connection, [match.id]))[match.id]
    last = {seat: one["user"] for seat, holders in enumerate(seats) for one in holders if one["user"]}
    names = await users.names(connection, last.values())
    return {seat: user for seat, user in last.items() if names.get(user)}


def result_after(match: Row[Any], scores: Sequence[int]) -> dict[str, Any]:
    """Columns of `matches`. The winners follow the totals only if the totals had made them winners."""
    totals = [total + score for total, score in zip(match.totals, scores, strict=True)]
    layout = match.opening["layout"]
    lowest_wins = bool(layout.get("lowest_wins"))
    if match.reason != "played" or match.winners != _leaders(match.totals, lowest_wins=lowest_wins):
        return {"totals": totals, "winners": match.winners}
    winners = _leaders(totals, lowest_wins=lowest_wins)
    verdict = Verdict(Msg("amended.why")).written(winners, match.players)
    ranks = rank_seats(layout["sides"], totals, winners, lowest_wins=lowest_wins)
    return {"totals": totals, "winners": winners, "ranks": ranks, "verdict": verdict}


async def propose(
    database: Database, id: str, user: str, number: int, label: str, by_side: Sequence[int]
) -> None:
    """`number` is the correction's own, counted from 1, so that proposing it twice makes one."""
    label = clean_title(label) if label.strip() else ""
    if not (label and any(by_side)):
        raise Refused(Msg("correction.no-change" if label else "correction.no-label"))
    async with database.write() as connection:
        match, seats, last = await _locked(connection, id, user)
        sides = match.opening["layout"]["sides"]
        if len(by_side) != len(sides):
            raise Refused(Msg("correction.one-a-side", count=len(sides)))
        by_seat = {seat: score for side, score in zip(sides, by_side, strict=True) for seat in side}
        scores = [by_seat[seat] for seat in range(match.players)]
        if last and (last.number, last.label, last.scores) == (number, label, scores) and last.seat in seats:
            return
        if number != (last.number if last else 0) + 1 or (last and last.status == "open"):
            raise Stale(Msg("correction.moved-on"))
        if number > MOST_CORRECTIONS:
            raise Refused(Msg("correction.too-many", most=MOST_CORRECTIONS))
        added = await corrections.add(
            connection, id, number=number, seat=seats[0], label=label, scores=scores
        )
        await _agree(connection, match, added, seats)


async def answer(database: Database, id: str, user: str, number: int, *, agrees: bool) -> None:
    async with database.write() as connection:
        match, seats, last = await _locked(connection, id, user)
        if not last or last.number != number or last.status == ("declined" if agrees else "agreed"):
            raise Stale(Msg("correction.moved-on"))
        if last.status == "open" and agrees:
            await _agree(connection, match, last, seats)
        elif last.status == "open":
            await corrections.change(connection, last, status="declined")


async def _locked(
    connection: AsyncConnection, id: str, user: str
) -> tuple[Row[Any], list[int], Row[Any] | None]:
    """The match, the seats that the user answers for, and its last correction."""
    await results.lock(connection)
    match = await history.find(connection, id)
    assert match
    if reason := objection(match):
        raise Refused(reason)
    seats = [seat for seat, voter in (await voters(connection, match)).items() if voter == user]
    if not seats:
        raise Forbidden(Msg("correction.players-only"))
    return match, seats, await corrections.latest(connection, id)


async def _agree(
    connection: AsyncConnection, match: Row[Any], correction: Row[Any], seats: Sequence[int]
) -> None:
    agreed = {*correction.agreed, *seats}
    is_carried = agreed >= (await voters(connection, match)).keys()
    await corrections.change(
        connection, correction, agreed=sorted(agreed), status="agreed" if is_carried else "open"
    )
    if is_carried:
        result, was_counted = (
            result_after(match, correction.scores),
            await counting.uncount(connection, match.id),
        )
        await corrections.append_row(connection, match.id, _sheet_row(correction, result["totals"]))
        await writing.amend(connection, match.id, **result)
        if was_counted:  # otherwise it still waits in the outbox, or counts for nobody
            await counting.count_again(connection, match.id)


def _sheet_row(correction: Row[Any], totals: Sequence[int]) -> Mapping[str, Any]:
    row = SheetRow.of(correction.scores, Msg("amended.correction", label=correction.label))
    holders: list[list[int]] = [[] for _ in totals]
    return row.written(deal=0, dealer=correction.seat, totals=totals) | {
        "holders": holders,
        "amendment": "correction",
    }


def _leaders(totals: Sequence[int], *, lowest_wins: bool) -> list[int]:
    best = min(totals) if lowest_wins else max(totals)
    return [seat for seat, total in enumerate(totals) if total == best]
