"""How long the site has been down in all, so that clocks can be given that time back."""

from sqlalchemy import bindparam, case, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import uptime

_RENEW_OWN = (
    update(uptime)
    .where(uptime.c.seen_at == bindparam("last"), uptime.c.alive_until >= bindparam("now"))
    .values(seen_at=bindparam("now"), alive_until=bindparam("until"))
    .returning(uptime.c.downtime)
)


async def renew(connection: AsyncConnection, now: float, alive_until: float, *, was_down: bool) -> float:
    """Say that a server is running. If none had been, the gap since the last one was seen is added."""
    row = uptime.c
    lapsed = (true() if was_down else row.alive_until < now) & (row.seen_at < now)
    times = {"seen_at": now, "alive_until": alive_until}
    statement = upsert(connection, uptime).values(id=1, downtime=0, **times)
    added = times | {"downtime": row.downtime + case((lapsed, now - row.seen_at), else_=0)}
    renewed = statement.on_conflict_do_update(index_elements=[row.id], set_=added).returning(row.downtime)
    return float((await connection.execute(renewed)).scalar_one())


async def renew_unless_touched(
    connection: AsyncConnection, last: float, now: float, alive_until: float
) -> float | None:
    """As `renew`, but None if anybody else has renewed since `last`, or there has been an outage."""
    renewed = await connection.scalar(_RENEW_OWN, {"last": last, "now": now, "until": alive_until})
    return None if renewed is None else float(renewed)
