"""The statements that add a batch of entries to their rooms' journals.

Rows go to the database as JSON, which is far cheaper to send than as many parameters.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from sqlalchemy import Table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import DealFinished, RowScored
from app.store.database import json_text
from app.store.tables import CompressedJson, deal_events, sheet_rows

NewEntry: TypeAlias = tuple[int, int, str, float | None]  # room, `seq`, entry and `due_at`
DealEnd: TypeAlias = RowScored | DealFinished

_ENTRIES = {
    "postgresql": "SELECT CAST(item->>0 AS bigint) AS room, CAST(item->>1 AS integer) AS number,"
    " item->>2 AS entry, CAST(item->>3 AS double precision) AS due_at"
    " FROM jsonb_array_elements(CAST(:entries AS jsonb)) AS item",
    "sqlite": "SELECT json_extract(value, '$[0]') AS room, json_extract(value, '$[1]') AS number,"
    " json_extract(value, '$[2]') AS entry, json_extract(value, '$[3]') AS due_at FROM json_each(:entries)",
}
# An entry that has been packed no longer conflicts, so any later one refuses its `seq` too.
_APPEND = {
    dialect: text(
        f"INSERT INTO journal (room_id, seq, entry, due_at) SELECT * FROM ({entries}) AS batch"
        " WHERE (SELECT seq FROM journal WHERE room_id = room AND seq > number ORDER BY seq LIMIT 1) IS NULL"
        " ON CONFLICT DO NOTHING RETURNING room_id"
    )
    for dialect, entries in _ENTRIES.items()
}
_OF_WINNERS = "CAST(item->>'room' AS bigint) IN (SELECT room_id FROM won)"


def _insert_into(table: Table) -> str:
    """From a parameter of the table's name. A row once written stands."""
    columns = ", ".join(table.c.keys())
    return (
        f"INSERT INTO {table} ({columns}) SELECT {columns} FROM json_array_elements(CAST(:{table} AS json))"
        f" AS item, json_populate_record(CAST(NULL AS {table}), item) WHERE {_OF_WINNERS}"
        " ON CONFLICT DO NOTHING"
    )


_APPEND_WITH_DEAL_ENDS = text(
    f"WITH won AS ({_APPEND['postgresql']}),"
    f" scored AS ({_insert_into(sheet_rows)}), finished AS ({_insert_into(deal_events)}),"
    " totalled AS (UPDATE matches SET totals = CAST(:totals AS json)->id->'totals' WHERE id = ANY (ARRAY("
    f"SELECT id FROM json_each(CAST(:totals AS json)) AS totals(id, item) WHERE {_OF_WINNERS})))"
    " SELECT room_id FROM won"
)


async def append(connection: AsyncConnection, entries: Sequence[NewEntry]) -> set[int]:
    """Returns the rooms whose entries were new."""
    statement = _APPEND[connection.dialect.name]
    return set((await connection.scalars(statement, {"entries": json_text(entries)})).all())


async def append_with_deal_ends(
    connection: AsyncConnection, entries: Sequence[NewEntry], ends: Iterable[tuple[int, DealEnd]]
) -> set[int]:
    """`append` and `history_writes.apply_all` in one round trip, which only Postgres can do."""
    rows, deals, totals = [], [], {}
    for room, end in ends:
        owner = {"room": room, "match_id": end.match}
        if isinstance(end, RowScored):
            cells = _bytea(CompressedJson.compress(end.row["cells"]))
            rows.append(end.row | owner | {"number": end.number, "cells": cells})
            totals[end.match] = {"room": room, "totals": end.row["totals"]}
        else:
            deals.append(owner | {"deal": end.deal, "events": _bytea(end.events)})
    values = {"entries": entries, "sheet_rows": rows, "deal_events": deals, "totals": totals}
    parameters = {name: json_text(value) for name, value in values.items()}
    return set((await connection.scalars(_APPEND_WITH_DEAL_ENDS, parameters)).all())


def _bytea(value: bytes) -> str:
    return "\\x" + value.hex()
