"""Who belongs to each club. Somebody who has left keeps their row, and so their place among namesakes."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias

from sqlalchemy import Row, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.store.clubs import clubs
from app.store.database import upsert
from app.store.tables import club_members, now, users
from app.store.tables import clubs as club_table
from app.store.users import PRESENT_ID, SHOWN_NAME
from app.texts.namesakes import labelled

Role: TypeAlias = Literal["organiser", "member", "applicant", "left", "removed"]

BELONGING: tuple[Role, ...] = ("organiser", "member")
BELONGS = club_members.c.role.in_(BELONGING)
SEEN_EVERY = timedelta(seconds=15)  # a page asks far more often than its reader's presence is written

# Of a guest's and an account's roles, the earlier stays: what was removed may be a member's spare guest.
_PRECEDENCE: tuple[Role, ...] = ("organiser", "member", "removed", "applicant", "left")


async def role_of(connection: AsyncConnection, club: int, user: str | None) -> Role | None:
    if not (user and user.isalnum()):
        return None
    role: Role | None = await connection.scalar(
        select(club_members.c.role).filter_by(club_id=club, user_id=user)
    )
    return role


async def set_role(connection: AsyncConnection, club: int, user: str, role: Role) -> None:
    values = {"club_id": club, "user_id": user, "role": role, "joined_at": now(), "seen_at": now()}
    statement = upsert(connection, club_members).values(values)
    await connection.execute(
        statement.on_conflict_do_update(index_elements=club_members.primary_key, set_={"role": role})
    )


async def count(connection: AsyncConnection, club: int, roles: Collection[Role]) -> int:
    """A banned person is left out."""
    query = select(func.count()).select_from(club_members.join(users)).where(users.c.banned_at.is_(None))
    query = query.where(club_members.c.club_id == club, club_members.c.role.in_(roles))
    return await connection.scalar(query) or 0


async def everybody(connection: AsyncConnection, club: int) -> Sequence[Row[Any]]:
    """In any role, the longest-standing first. A banned person is left out."""
    query = select(club_members, users.c.name).join(users).where(club_members.c.club_id == club)
    query = query.where(users.c.banned_at.is_(None)).order_by(*club_members.c["joined_at", "user_id"])
    return (await connection.execute(query)).all()


async def names(connection: AsyncConnection, club: int, others: Collection[str] = ()) -> dict[str, str]:
    """What the club calls its people and these others: namesakes are numbered, and the deleted blank."""
    known = {row.user_id: row.name for row in await everybody(connection, club)}
    query = select(users.c.id, PRESENT_ID, SHOWN_NAME).where(users.c.id.in_(set(others) - known.keys()))
    unknown = (await connection.execute(query.order_by(users.c.created_at))).all()
    people = known | {person: name for _, person, name in unknown}
    labels = {id: label async for id, label in in_slices(labelled(people.items()))}
    return labels | {id: labels[person] for id, person, _ in unknown}


async def is_seen(connection: AsyncConnection, club: int, user: str) -> bool:
    seen_at = await connection.scalar(select(club_members.c.seen_at).filter_by(club_id=club, user_id=user))
    return seen_at is not None and seen_at > now() - SEEN_EVERY


async def mark_seen(connection: AsyncConnection, club: int, user: str) -> None:
    await connection.execute(update(club_members).filter_by(club_id=club, user_id=user), {"seen_at": now()})


async def clubs_of(connection: AsyncConnection, user: str) -> Sequence[Row[Any]]:
    """Those that the person belongs to, the last visited first."""
    query = select(club_table, club_members.c.role).join(club_members).where(club_members.c.user_id == user)
    return (await connection.execute(query.where(BELONGS).order_by(club_members.c.seen_at.desc()))).all()


async def merge(connection: AsyncConnection, guest: str, heir: str) -> None:
    taken = await connection.execute(delete(club_members).filter_by(user_id=guest).returning(club_members))
    for was in taken.mappings().all():
        own = await role_of(connection, was["club_id"], heir)
        if own is None:
            await connection.execute(club_members.insert(), {**was, "user_id": heir})
        elif (own, was["role"]) != ("removed", "member"):  # a new guest is no way back for a removed account
            await set_role(connection, was["club_id"], heir, min(own, was["role"], key=_PRECEDENCE.index))


async def erase(connection: AsyncConnection, user: str) -> None:
    query = select(club_members.c.club_id).filter_by(user_id=user).order_by(club_members.c.club_id)
    for club in (await connection.scalars(query)).all():
        await clubs.find(connection, club, lock=True)
        await connection.execute(delete(club_members).filter_by(club_id=club, user_id=user))
        await keep_an_organiser(connection, club)


async def find_organisers_besides(connection: AsyncConnection, banned: str) -> None:
    query = select(club_members.c.club_id).filter_by(user_id=banned, role="organiser")
    for club in (await connection.scalars(query.order_by(club_members.c.club_id))).all():
        await clubs.find(connection, club, lock=True)
        await keep_an_organiser(connection, club)


async def keep_an_organiser(connection: AsyncConnection, club: int) -> None:
    """The longest-standing member takes over. An empty club is shut, or its link would open its history."""
    if await count(connection, club, ["organiser"]):
        return
    if heir := next((row for row in await everybody(connection, club) if row.role == "member"), None):
        await set_role(connection, club, heir.user_id, "organiser")
    else:
        await clubs.change(connection, club, joining="approved")
