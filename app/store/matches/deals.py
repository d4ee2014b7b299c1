"""The events of a match's finished deals: a row each while it is played, and packed once it has ended."""

import zlib
from collections.abc import Sequence

from sqlalchemy import Integer, bindparam, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import DealFinished
from app.store.database import Database, insert_new
from app.store.packs import PackedRows
from app.store.tables import deal_events, deal_packs

EVERY_DEAL = 2**31 - 1

_DEALS = PackedRows(deal_events, deal_packs, zlib.decompress, longest_run=32)
_SINCE = _DEALS.since(bindparam("first", type_=Integer))


async def add(connection: AsyncConnection, finished: Sequence[DealFinished]) -> None:
    values = [{"match_id": one.match, "deal": one.deal, "events": one.events} for one in finished]
    await connection.execute(insert_new(connection, deal_events), values)


async def read(connection: AsyncConnection, match: str, first: int = 0) -> dict[int, bytes]:
    """By deal and in order, each a JSON list."""
    return dict(await _DEALS.read(connection, _SINCE, owner=match, first=first))


async def last(connection: AsyncConnection, match: str) -> int:
    numbers = union_all(
        select(deal_events.c.deal).filter_by(match_id=match),
        select(deal_packs.c.last).filter_by(match_id=match),
    )
    return await connection.scalar(select(func.max(numbers.subquery().c.deal))) or 0


async def pack(database: Database, match: str) -> None:
    await _DEALS.pack(database, match, below=EVERY_DEAL)
