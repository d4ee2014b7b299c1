"""All that is stored about a person, as one JSON document."""

from collections.abc import AsyncIterator

import orjson

from app.accounts.people import Person
from app.store import user_data, users
from app.store.database import Database
from app.store.matches import history

BATCH = 20  # matches read at a time; no connection is held while a slow client downloads them


async def everything_about(database: Database, person: Person, **more: object) -> AsyncIterator[bytes]:
    """`more` is what the layers above this one keep."""
    async with database.read() as connection:
        user = await users.find(connection, person.id)
        about = await user_data.about(connection, person.id)
        ids = await user_data.match_ids(connection, person.id)
    who = {"id": person.id, "name": person.name, "user_name": person.login, "former_ids": person.former_ids}
    head = {
        "person": who | {"face": person.face, "created_at": user and user.created_at},
        **about,
        **more,
        "matches": [],
    }
    yield _written(head).removesuffix(b"]}")
    for start in range(0, len(ids), BATCH):
        yield (b",\n" if start else b"\n") + b",\n".join(await _matches(database, ids[start : start + BATCH]))
    yield b"\n]}\n"


async def _matches(database: Database, ids: list[str]) -> list[bytes]:
    written = []
    async with database.read() as connection:
        for match in await user_data.whole_matches(connection, ids):
            seats, sheet = await history.seats_and_rows(connection, match.id)
            written.append(_written(match._asdict() | {"seats": seats, "sheet": sheet}))
    return written


def _written(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)  # a column's name is a subclass of str
