"""All that is stored about a person, as one JSON document."""

from collections.abc import AsyncIterator, Iterator, Mapping
from itertools import chain, repeat
from typing import Any

import orjson
from sqlalchemy import Row

from app.accounts.people import Person
from app.core.slices import in_slices
from app.store import user_data, users
from app.store.database import Database
from app.store.matches import history

BATCH = 20  # matches read at a time; no connection is held while a slow client downloads them
CHUNK_BYTES = 65_536


async def everything_about(database: Database, person: Person, **more: object) -> AsyncIterator[bytes]:
    """`more` is what the layers above this one keep."""
    chunk = bytearray()
    async for piece in _pieces(database, person, more):
        chunk += piece
        if len(chunk) > CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


async def _pieces(database: Database, person: Person, more: Mapping[str, object]) -> AsyncIterator[bytes]:
    async with database.read() as connection:
        user = await users.find(connection, person.id)
        about = await user_data.about(connection, person.id)
        ids = await user_data.match_ids(connection, person.id)
    who = {"id": person.id, "name": person.name, "user_name": person.login, "former_ids": person.former_ids}
    head = {"person": who | {"face": person.face, "created_at": user and user.created_at}, **about, **more}
    yield _written(head).removesuffix(b"}")
    yield b',"chat":['
    async for piece in _chat(database, person.id):
        yield piece
    yield b'\n],"matches":['
    async for piece in _matches(database, ids):
        yield piece
    yield b"\n]}\n"


async def _chat(database: Database, user: str) -> AsyncIterator[bytes]:
    after, separators = 0, _separators()
    while True:
        async with database.read() as connection:
            lines = await user_data.chat_lines(connection, user, after)
        if not lines:
            return
        for line in lines:
            said = {"room_id": line.room_id, "said_at": line.said_at, "text": line.text}
            yield next(separators) + _written(said)
        after = lines[-1].id


async def _matches(database: Database, ids: list[str]) -> AsyncIterator[bytes]:
    separators = _separators()
    for start in range(0, len(ids), BATCH):
        async with database.read() as connection:
            found = await user_data.whole_matches(connection, ids[start : start + BATCH])
        for match in found:
            yield next(separators)
            async for piece in _match(database, match):
                yield piece


async def _match(database: Database, match: Row[Any]) -> AsyncIterator[bytes]:
    async with database.read() as connection:
        seats, sheet = await history.seats_and_rows(connection, match.id)
    yield _written(match._asdict() | {"seats": seats, "sheet": []}).removesuffix(b"]}")
    async for number, row in in_slices(enumerate(sheet)):
        yield (b"," if number else b"") + _written(row)
    yield b"]}"


def _separators() -> Iterator[bytes]:
    """To go before each item of a list."""
    return chain([b"\n"], repeat(b",\n"))


def _written(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS)  # a column's name is a subclass of str
