"""How long the site has been down in all, so that clocks can be given that time back."""

from sqlalchemy import case, true
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import uptime


async def renew(connection: AsyncConnection, now: float, alive_until: float, *, was_down: bool) -> float:
    """Say that a server is running. If none had been, the gap since the last one was seen is added."""
    row = uptime.c
    lapsed = (true() if was_down else row.alive_until < now) & (row.seen_at < now)
    times = {"seen_at": now, "alive_until": alive_until}
    statement = upsert(connection, uptime).values(id=1, downtime=0, **times)
    added = times | {"downtime": row.downtime + case((lapsed, now - row.seen_at), else_=0)}
    renewed = statement.on_conflict_do_update(index_elements=[row.id], set_=added).returning(row.downtime)
    return float((await connection.execute(renewed)).scalar_one())
