"""Each day's deals, and how far the expert has come with them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.tables import dailies, now


async def find(connection: AsyncConnection, day: str, game: str) -> Row[Any] | None:
    return (await connection.execute(select(dailies).filter_by(day=day, game=game))).first()


async def add(connection: AsyncConnection, values: Mapping[str, Any]) -> Row[Any]:
    """Of several who add a day's game at once, all get the first one's."""
    await connection.execute(
        insert_new(connection, dailies), {**values, "expert": [], "expert_due_at": now()}
    )
    return (await connection.execute(select(dailies).filter_by(day=values["day"], game=values["game"]))).one()


async def days_before(connection: AsyncConnection, day: str, most: int) -> Sequence[str]:
    """The latest on which anybody played, the latest first."""
    query = select(dailies.c.day).where(dailies.c.day < day).distinct().order_by(dailies.c.day.desc())
    return (await connection.scalars(query.limit(most))).all()


async def awaiting_expert(connection: AsyncConnection) -> Row[Any] | None:
    query = select(dailies).where(dailies.c.expert_due_at <= now()).order_by(dailies.c.expert_due_at)
    return (await connection.execute(query.limit(1))).first()


async def claim(connection: AsyncConnection, daily: Row[Any], lasting: timedelta) -> bool:
    """Take the expert's next deal for so long. Of several who ask at once, one is told yes."""
    statement = update(dailies).filter_by(id=daily.id, expert_due_at=daily.expert_due_at)
    return bool((await connection.execute(statement, {"expert_due_at": now() + lasting})).rowcount)


async def note_expert(connection: AsyncConnection, daily: Row[Any], scores: Sequence[int]) -> None:
    """It never goes back: a stalled process may write after another has taken the work over."""
    stored = await connection.scalar(select(dailies.c.expert).filter_by(id=daily.id).with_for_update())
    if len(scores) > len(stored or ()):
        values = {"expert": scores, "expert_due_at": now() if len(scores) < daily.deals else None}
        await connection.execute(update(dailies).filter_by(id=daily.id), values)
