"""What people are called in a room: their names, numbered where two look the same."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import CompoundSelect, Row, null, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import members, users
from app.store.users import PRESENT_ID, SHOWN_NAME
from app.texts.namesakes import appearance, tell_apart


async def in_room(connection: AsyncConnection, room: int, ids: Sequence[str]) -> dict[str, str]:
    """Past and present members are numbered in their order of joining, and then others in the order given.

    So a member's label does not depend on who else is asked about. A deleted account's is empty.
    """
    return (await in_rooms(connection, {room: ids}))[room]


async def in_rooms(
    connection: AsyncConnection, wanted: Mapping[int, Sequence[str]]
) -> dict[int, dict[str, str]]:
    """`in_room` for several rooms, in one query."""
    everybody = {id for ids in wanted.values() for id in ids}
    person = users.c.id, PRESENT_ID.label("person"), SHOWN_NAME
    query: CompoundSelect[*tuple[Any, ...]] = union_all(
        select(*person, *members.c["room_id", "arrival", "replaced_by"])
        .join_from(members, users)
        .where(members.c.room_id.in_(wanted)),
        select(*person, null(), null(), null()).where(users.c.id.in_(everybody)),
    )
    found: dict[int | None, dict[str, Row[Any]]] = defaultdict(dict)
    for row in await connection.execute(query) if everybody else ():
        found[row.room_id][row.id] = row
    return {
        room: _labels(found[room], [found[None][id] for id in ids if id in found[None]])
        for room, ids in wanted.items()
    }


def _labels(in_room: Mapping[str, Row[Any]], asked: Sequence[Row[Any]]) -> dict[str, str]:
    def person(user: Row[Any]) -> str:
        """An id that a reclaim replaced is not numbered against its successor."""
        member = in_room.get(user.person)
        successor = member and in_room.get(member.replaced_by)
        is_same = successor and appearance(successor.name) == appearance(user.name)
        return str(successor.id if successor and is_same else user.person)

    joined = sorted((row.arrival, row.id, row.name) for row in in_room.values() if row.arrival is not None)
    names = {id: name for _, id, name in joined}
    for user in asked:
        names.setdefault(person(user), user.name)
    labels = tell_apart(names.items())
    return {user.id: labels[person(user)] for user in asked}
