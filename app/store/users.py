"""People, and the tokens and links by which they are known."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, case, delete, exists, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.faces import face_of
from app.store.database import upsert
from app.store.tables import (
    chat,
    club_members,
    links,
    match_seats,
    matches,
    members,
    now,
    reports,
    tokens,
    users,
)

EXPIRY_BATCH = 500

PRESENT_ID = func.coalesce(users.c.merged_into, users.c.id)
# While somebody is banned, other players see them as they would a deleted account.
SHOWN_NAME = case((users.c.banned_at.is_(None), users.c.name), else_="").label("name")

_former, _person = users.alias("former"), users.alias("person")
_BY_TOKEN = (
    select(users, _former.c.id.label("former_id"))
    .outerjoin(_former, _former.c.merged_into == users.c.id)
    .join(tokens, tokens.c.user_id == users.c.id)
    .where(tokens.c.hash == bindparam("hash"), users.c.banned_at.is_(None))
)
# Who is shown is no filter here: until Postgres has statistics it takes that for rare, and pairs everybody.
_FACES = (
    select(users.c.id, _person.c.id, _person.c.face, (_person.c.name != "") & _person.c.banned_at.is_(None))
    .join(_person, _person.c.id == PRESENT_ID)
    .where(users.c.id.in_(bindparam("ids", expanding=True)))
)


async def add(
    connection: AsyncConnection, id: str, name: str, face: str | None = None, invited_by: str | None = None
) -> None:
    values = {"id": id, "name": name, "face": face, "invited_by": invited_by, "created_at": now()}
    await connection.execute(insert(users), values)


async def change(connection: AsyncConnection, user: str, **values: object) -> None:
    await connection.execute(update(users).where(users.c.id == user), values)


async def change_everywhere(connection: AsyncConnection, user: str, **values: object) -> None:
    """Their former guests too, since a room may still show one of those."""
    under_any_id = or_(users.c.id == user, users.c.merged_into == user)
    await connection.execute(update(users).where(under_any_id), values)


async def rename(connection: AsyncConnection, user: str, name: str) -> None:
    await change_everywhere(connection, user, name=name)


async def find(connection: AsyncConnection, id: str, *, lock: bool = False) -> Row[Any] | None:
    query = select(users).where(users.c.id == id)
    return (await connection.execute(query.with_for_update(key_share=True) if lock else query)).first()


async def by_login(connection: AsyncConnection, key: str) -> Row[Any] | None:
    return (await connection.execute(select(users).where(users.c.login_key == key))).first()


async def by_token(connection: AsyncConnection, hash: str) -> Sequence[Row[Any]]:
    """A row for each guest that was merged into the person, or one row if none was."""
    return (await connection.execute(_BY_TOKEN, {"hash": hash})).all()


async def present_ids(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    """Each id with that of the person whom it was merged into, or else with itself."""
    return dict((await connection.execute(select(users.c.id, PRESENT_ID).where(users.c.id.in_(ids)))).all())


async def all_ids(connection: AsyncConnection, user: str) -> list[str]:
    """A person's id, and those of the guests merged into them."""
    return [user, *await connection.scalars(select(users.c.id).where(users.c.merged_into == user))]


async def names(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    rows = await connection.execute(select(users.c.id, SHOWN_NAME).where(users.c.id.in_(ids)))
    return dict(rows.all())


async def faces(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    """A merged guest has the face of the person they became. A deleted or banned account has none."""
    rows = await connection.execute(_FACES, {"ids": list(ids)})
    return {id: face_of(present, chosen) for id, present, chosen, is_shown in rows if is_shown}


async def former_ids(connection: AsyncConnection, user: str) -> tuple[str, ...]:
    """The guests who have been merged into this person."""
    return tuple(await connection.scalars(select(users.c.id).where(users.c.merged_into == user)))


async def add_token(connection: AsyncConnection, user: str, hash: str) -> None:
    await connection.execute(insert(tokens), {"hash": hash, "user_id": user, "created_at": now()})


async def drop_token(connection: AsyncConnection, hash: str) -> None:
    await connection.execute(delete(tokens).where(tokens.c.hash == hash))


async def sign_out(connection: AsyncConnection, user: str) -> None:
    """Every device, and the link that would add one."""
    await change(connection, user, signed_out_at=now())
    for table in (tokens, links):
        await connection.execute(delete(table).where(table.c.user_id == user))


async def signed_out_since(connection: AsyncConnection, instant: datetime) -> dict[str, datetime]:
    """Who has been signed out everywhere, banned, merged or deleted since then, and when."""
    query = select(users.c.id, users.c.signed_out_at).where(users.c.signed_out_at > instant)
    return dict((await connection.execute(query)).all())


async def set_link(
    connection: AsyncConnection, user: str, hash: str, code_hash: str, expires_at: datetime
) -> None:
    values = {"hash": hash, "code_hash": code_hash, "expires_at": expires_at}
    statement = upsert(connection, links).values(user_id=user, **values)
    await connection.execute(statement.on_conflict_do_update(index_elements=links.primary_key, set_=values))


async def by_link(connection: AsyncConnection, hash: str) -> Row[Any] | None:
    """By the hash of the link's secret, or of its short code."""
    query = select(users).join(links).where(_is_link(hash), links.c.expires_at > now())
    return (await connection.execute(query)).first()


async def drop_link(connection: AsyncConnection, hash: str) -> bool:
    """Of two who use one link at once, this is true for one."""
    return bool((await connection.execute(delete(links).where(_is_link(hash)))).rowcount)


def _is_link(hash: str) -> ColumnElement[bool]:
    return or_(links.c.hash == hash, links.c.code_hash == hash)


async def expire_guests(connection: AsyncConnection, before: datetime) -> int:
    """Delete a batch of guests who were created before then and left no trace. Returns how many."""
    traces = (
        match_seats.c.user_id,
        matches.c.keeper_id,
        members.c.user_id,
        chat.c.user_id,
        club_members.c.user_id,
        _former.c.merged_into,
        *reports.c["user_id", "about_id"],
    )
    idle = select(users.c.id).where(
        users.c.created_at < before,
        *(column.is_(None) for column in users.c["login_key", "merged_into", "operator_since", "invited_by"]),
        *(~exists().where(trace == users.c.id) for trace in traces),
    )
    batch = list(await connection.scalars(idle.limit(EXPIRY_BATCH).with_for_update(skip_locked=True)))
    await connection.execute(delete(users).where(users.c.id.in_(batch)))
    return len(batch)
