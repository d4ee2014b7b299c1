"""Answers that may not have arrived: those to forms, and new tokens."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, delete, literal, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.expiry import BATCH
from app.store.tables import handovers, now, receipts, tokens


async def claim(connection: AsyncConnection, id: str, request_hash: str, until: datetime) -> bool:
    """Of several who send one request, this is true for one. It replaces another request with that id."""
    values = {"request_hash": request_hash, "answer": None, "expires_at": until}
    is_free = or_(receipts.c.request_hash != request_hash, receipts.c.expires_at <= now())
    statement = upsert(connection, receipts).values(id=id, **values)
    replacing = statement.on_conflict_do_update(index_elements=["id"], set_=values, where=is_free)
    return (await connection.execute(replacing.returning(receipts.c.id))).first() is not None


async def find(connection: AsyncConnection, id: str, request_hash: str) -> Row[Any] | None:
    query = select(receipts).filter_by(id=id, request_hash=request_hash)
    return (await connection.execute(query.where(receipts.c.expires_at > now()))).first()


async def keep(
    connection: AsyncConnection, id: str, request_hash: str, answer: bytes, until: datetime
) -> None:
    statement = update(receipts).filter_by(id=id, request_hash=request_hash)
    await connection.execute(statement.values(answer=answer, expires_at=until))


async def release(connection: AsyncConnection, id: str, request_hash: str, answer: bytes | None) -> None:
    await connection.execute(delete(receipts).filter_by(id=id, request_hash=request_hash, answer=answer))


async def expire(connection: AsyncConnection) -> int:
    old = select(receipts.c.id).where(receipts.c.expires_at <= now()).limit(BATCH)
    return (await connection.execute(delete(receipts).where(receipts.c.id.in_(old)))).rowcount


async def add_handover(connection: AsyncConnection, token_hash: str, browser_hash: str, token: bytes) -> None:
    """Unless the token has been withdrawn already."""
    row = select(tokens.c.hash, literal(browser_hash), literal(token)).where(tokens.c.hash == token_hash)
    statement = upsert(connection, handovers).from_select(["token_hash", "browser_hash", "token"], row)
    await connection.execute(statement.on_conflict_do_nothing())


async def find_handovers(
    connection: AsyncConnection, token_hash: str, browser_hashes: Collection[str]
) -> Sequence[Row[Any]]:
    """That of this token, and any to this browser."""
    is_wanted = or_(handovers.c.token_hash == token_hash, handovers.c.browser_hash.in_(browser_hashes))
    return (await connection.execute(select(handovers).where(is_wanted))).all()


async def drop_handover(connection: AsyncConnection, token_hash: str) -> None:
    await connection.execute(delete(handovers).filter_by(token_hash=token_hash))
