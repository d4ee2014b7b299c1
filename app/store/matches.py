"""Writing a match down as it is played."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.tables import deal_events, match_seats, matches, now, sheet_rows, uncounted, users
from app.store.users import PRESENT_ID

# A room goes on naming a merged guest until they next connect.
_ADD_HOLDER = insert(match_seats).values(
    user_id=select(PRESENT_ID).where(users.c.id == bindparam("user")).scalar_subquery()
)
_CHANGE = update(matches).where(matches.c.id == bindparam("match"))


async def begin(connection: AsyncConnection, match: Mapping[str, Any]) -> None:
    await connection.execute(insert(matches), {**match, "status": "playing", "winners": []})


async def add_holders(connection: AsyncConnection, holders: Sequence[Mapping[str, Any]]) -> None:
    await connection.execute(_ADD_HOLDER, holders)


async def add_row(connection: AsyncConnection, match: str, number: int, row: Mapping[str, Any]) -> None:
    # A row once written stands, even if corrected rules come to write it again.
    await connection.execute(insert_new(connection, sheet_rows), {**row, "match_id": match, "number": number})
    await connection.execute(_CHANGE, {"match": match, "totals": row["totals"]})


async def add_events(connection: AsyncConnection, match: str, deal: int, events: Sequence[Any]) -> None:
    values = {"match_id": match, "deal": deal, "events": zlib.compress(orjson.dumps(events))}
    await connection.execute(insert_new(connection, deal_events), values)


async def end(
    connection: AsyncConnection, match: str, *, status: str, winners: Sequence[int], record: Mapping[str, Any]
) -> None:
    values = {"status": status, "winners": winners, "record": record, "ended_at": now()}
    await connection.execute(_CHANGE, {"match": match, **values})
    if status == "over":
        await connection.execute(insert(uncounted), {"match_id": match, "ended_at": values["ended_at"]})


async def totals(connection: AsyncConnection, match: str) -> list[int] | None:
    stored: list[int] | None = await connection.scalar(select(matches.c.totals).where(matches.c.id == match))
    return stored
