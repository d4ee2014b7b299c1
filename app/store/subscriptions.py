"""The browsers that have asked for notifications, and the site's key for them."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.notices import Notice
from app.protocol.writes import Notify
from app.store import outbox
from app.store.database import insert_new, upsert
from app.store.tables import now, push_key, subscriptions, tokens, users
from app.store.users import PRESENT_ID, present_ids

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
# An event's page leads its reader to their table, and they need no notification once they are there.
ARRIVAL = timedelta(seconds=4)

_WITH_PERSON = (
    select(subscriptions, tokens.c.user_id)
    .join_from(subscriptions, tokens)
    .join(users, users.c.id == tokens.c.user_id)
    .where(users.c.banned_at.is_(None))
)


async def ensure_key(connection: AsyncConnection) -> int:
    """The site's private key. Of several processes that start at once, one makes it."""
    secret = f"{secrets.randbelow(P256_ORDER - 1) + 1:064x}"
    await connection.execute(insert_new(connection, push_key), {"id": 1, "secret": secret})
    return int((await connection.execute(select(push_key.c.secret))).scalar_one(), 16)


async def find(connection: AsyncConnection, id: int) -> Row[Any] | None:
    """With its `user_id`. A banned person's is not found."""
    return (await connection.execute(_WITH_PERSON.where(subscriptions.c.id == id))).first()


async def of_device(connection: AsyncConnection, token_hash: str) -> Row[Any] | None:
    return (await connection.execute(select(subscriptions).filter_by(token_hash=token_hash))).first()


async def save(connection: AsyncConnection, token_hash: str, values: Mapping[str, object]) -> None:
    """A browser has one endpoint, which belongs to whoever is signed in there now."""
    row = subscriptions.c
    await connection.execute(
        delete(subscriptions).where(row.endpoint == values["endpoint"], row.token_hash != token_hash)
    )
    statement = upsert(connection, subscriptions).values(token_hash=token_hash, **values)
    await connection.execute(statement.on_conflict_do_update(index_elements=[row.token_hash], set_=values))


async def put_back(connection: AsyncConnection, subscription: Row[Any], token_hash: str) -> None:
    """For a device that has only changed its token."""
    await connection.execute(insert(subscriptions), {**subscription._asdict(), "token_hash": token_hash})


async def set_language(connection: AsyncConnection, token_hash: str, language: str) -> None:
    await connection.execute(update(subscriptions).filter_by(token_hash=token_hash), {"language": language})


async def pause(connection: AsyncConnection, id: int, until: datetime) -> None:
    await connection.execute(update(subscriptions).filter_by(id=id), {"paused_until": until})


async def drop(connection: AsyncConnection, **which: object) -> None:
    await connection.execute(delete(subscriptions).filter_by(**which))


async def notify(
    connection: AsyncConnection,
    people: Collection[str],
    notice: Notice,
    *,
    room: int | None = None,
    event: str | None = None,
) -> None:
    """Put a notice in the outbox for each of their devices that wants it."""
    present = select(PRESENT_ID).where(users.c.id.in_(people)).correlate(None)
    devices = await connection.execute(_WITH_PERSON.where(tokens.c.user_id.in_(present)))
    pushes = [outbox.Push(row.id, notice, room, event) for row in devices if notice.kind not in row.muted]
    await outbox.add(connection, *pushes, not_before=now() + ARRIVAL if notice.cause == "table" else None)


async def notify_rooms(connection: AsyncConnection, tables: Mapping[int, Notify]) -> None:
    """`notify` for a round's new tables, by room."""
    present = await present_ids(connection, {user for table in tables.values() for user in table.users})
    devices = defaultdict(list)
    for row in await connection.execute(_WITH_PERSON.where(tokens.c.user_id.in_(present.values()))):
        devices[row.user_id].append(row)
    pushes = [
        outbox.Push(row.id, table.notice, room)
        for room, table in tables.items()
        for person in {present.get(user) for user in table.users}
        for row in devices[person]
        if table.notice.kind not in row.muted
    ]
    await outbox.add(connection, *pushes, not_before=now() + ARRIVAL)
