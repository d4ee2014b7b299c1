"""A person is known by a random token, of which only the hash is stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.faces import face_of, known_face
from app.store import subscriptions, users
from app.store.database import Database
from app.texts.typed import clean_name


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    former_ids: tuple[str, ...] = ()  # guests merged into this person, whom a journal may still name
    login: str | None = None  # a guest has none
    signed_out_at: datetime | None = None  # when they were identified; a later value closes their sockets
    chosen_face: str | None = None
    is_operator: bool = False

    @property
    def face(self) -> str:
        return face_of(self.id, self.chosen_face)


def new_id() -> str:
    return secrets.token_hex(8)


def token_hash(token: str) -> str:
    """A fast hash is enough: a token has too many bits to be guessed."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def issue_token(connection: AsyncConnection, user: str, subscription: Row[Any] | None = None) -> str:
    """`subscription` is the one that this person had on this device under their old token."""
    token = secrets.token_urlsafe(32)
    await users.add_token(connection, user, token_hash(token))
    if subscription:
        await subscriptions.put_back(connection, subscription, token_hash(token))
    return token


async def create_guest(
    database: Database, name: str, face: str | None = None, invited_by: str | None = None
) -> tuple[Person, str]:
    person = Person(new_id(), clean_name(name), chosen_face=None if face is None else known_face(face))
    async with database.write() as connection:
        await users.add(connection, person.id, person.name, person.chosen_face, invited_by)
        return person, await issue_token(connection, person.id)


async def identify(database: Database, token: str) -> Person | None:
    async with database.read() as connection:
        rows = await users.by_token(connection, token_hash(token))
    if not rows:
        return None
    user, former_ids = rows[0], tuple(row.former_id for row in rows if row.former_id)
    is_operator = user.operator_since is not None
    return Person(user.id, user.name, former_ids, user.login, user.signed_out_at, user.face, is_operator)
