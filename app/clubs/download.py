"""A person's part in events, for the download of all that is stored about them."""

from collections.abc import Collection
from typing import Any

from app.accounts.people import Person
from app.clubs.model.state import Event
from app.clubs.stored import load
from app.store.clubs import events
from app.store.database import Database


async def events_of(database: Database, person: Person) -> list[dict[str, Any]]:
    ids = person.id, *person.former_ids
    async with database.read() as connection:
        named = await events.naming(connection, person.id, ids)
        return [_own_part((await load(connection, id)).event, ids) for id in named]


def _own_part(event: Event, ids: Collection[str]) -> dict[str, Any]:
    own = event.entrant_of(ids)
    tables = [
        {
            "round": number,
            "seats": table.seats,
            "match": table.result and table.result.match,
            "ranks": table.ranks,
            "note": table.ruling and table.ruling.note,
        }
        for number, round in enumerate(event.rounds, 1)
        for table in round.tables
        if any(user in ids for user in table.seats if user)
    ]
    entry = (
        None
        if own is None
        else {"users": event.entrants[own].users, "attendance": event.entrants[own].attendance}
    )
    byes = [number for number, round in enumerate(event.rounds, 1) if own in round.byes]
    about = {"id": event.id, "name": event.plan.name, "format": event.plan.format}
    return about | {"entry": entry, "tables": tables, "byes": byes}
