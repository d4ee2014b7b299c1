"""The house rules that each person last chose for each game.

A choice is always a new row. One person may be in two processes' group commits at once, and updating a row
that both need could deadlock them.
"""

from typing import Any

from sqlalchemy import Row, delete, exists, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import RulesChosen
from app.store.tables import Json, last_rules, users
from app.store.users import PRESENT_ID

BATCH = 500


async def add(connection: AsyncConnection, chosen: RulesChosen) -> None:
    """Nothing is stored for a deleted account."""
    row = select(PRESENT_ID, literal(chosen.game), literal(chosen.players), literal(chosen.options, Json))
    row = row.where(users.c.id == chosen.user, users.c.name != "")
    await connection.execute(insert(last_rules).from_select(["user_id", "game", "players", "options"], row))


async def find(connection: AsyncConnection, user: str, game: str) -> Row[Any] | None:
    """The row has `players` and `options`."""
    query = select(*last_rules.c["players", "options"]).filter_by(user_id=user, game=game)
    return (await connection.execute(query.order_by(last_rules.c.id.desc()).limit(1))).first()


async def delete_superseded(connection: AsyncConnection) -> int:
    """Delete one batch, and return how many rows went."""
    row, newer = last_rules.c, last_rules.alias().c
    has_newer = exists().where(newer.user_id == row.user_id, newer.game == row.game, newer.id > row.id)
    old = select(row.id).where(has_newer).limit(BATCH).with_for_update(skip_locked=True)
    ids = (await connection.scalars(old)).all()
    await connection.execute(delete(last_rules).where(row.id.in_(ids)))
    return len(ids)
