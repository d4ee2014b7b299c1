"""Packs the journal and the replay of each match that has ended."""

import logging
from typing import Any

from sqlalchemy import Row

from app.store import pack_queue
from app.store.database import Database, Unavailable
from app.store.journal import entries
from app.store.matches import deals

BATCH = 50

log = logging.getLogger(__name__)


async def pack_ended_matches(database: Database) -> None:
    """Any process may call this at any time."""
    more = True
    while more:
        async with database.write_once() as connection:
            claimed = await pack_queue.claim(connection, BATCH)
        if packed := [ended.match_id for ended in claimed if await _pack(database, ended)]:
            async with database.write_once() as connection:
                await pack_queue.remove(connection, packed)
        more = len(claimed) >= BATCH


async def _pack(database: Database, ended: Row[Any]) -> bool:
    try:
        await entries.pack(database, ended.room_id, ended.seq)
        await deals.pack(database, ended.match_id)
    except Unavailable:
        raise
    except Exception:
        log.exception("A match could not be packed, and will be retried", extra={"match": ended.match_id})
        return False
    return True
