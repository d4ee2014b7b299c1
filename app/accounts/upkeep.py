"""What a person can do to their account."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Row
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import passwords
from app.accounts.people import Person, issue_token, new_id, token_hash
from app.core.faces import known_face
from app.core.messages import Msg, Refused
from app.store import outbox, rooms, subscriptions, user_data, users
from app.store.database import Database
from app.store.matches import results
from app.texts.typed import clean_name


async def register(database: Database, person: Person | None, login: str, password: str) -> str | None:
    """Give a guest a user name and a password. For a new visitor, create the user too and return a token."""
    login = clean_name(login)
    values = {"login": login, "login_key": passwords.login_key(login)}
    values["password_hash"] = await passwords.hashed(password)
    id = person.id if person else new_id()
    try:
        async with database.write() as connection:
            if person is None:
                await users.add(connection, id, login)
            elif (await _lock_if_signed_in(connection, person)).login:
                raise Refused(Msg("account.has-login"))
            await users.change(connection, id, **values)
            return None if person else await issue_token(connection, id)
    except IntegrityError:
        raise Refused(Msg("account.login-taken")) from None


async def change_looks(
    database: Database, person: Person, *, name: str | None = None, face: str | None = None
) -> Person:
    """A new name, a new face, or both."""
    async with database.write() as connection:
        await _lock_if_signed_in(connection, person)
        if name is not None:
            person = replace(person, name=clean_name(name))
            await users.rename(connection, person.id, person.name)
        if face is not None:
            person = replace(person, chosen_face=known_face(face))
            await users.change(connection, person.id, face=face)
    return person


async def check_password(database: Database, person: Person, password: str) -> None:
    async with database.read() as connection:
        user = await users.find(connection, person.id)
    if not await passwords.is_right(password, user.password_hash if user else None):
        raise passwords.WrongPassword(Msg("account.wrong-password"))


async def change_password(database: Database, person: Person, password: str, token: str = "") -> str:
    hash = await passwords.hashed(password)
    async with database.write() as connection:
        await _lock_if_signed_in(connection, person)
        await users.change(connection, person.id, password_hash=hash)
        subscription = await subscriptions.of_device(connection, token_hash(token))
        await users.sign_out(connection, person.id)
        return await issue_token(connection, person.id, subscription)


async def sign_out(database: Database, token: str) -> None:
    async with database.write() as connection:
        await users.drop_token(connection, token_hash(token))


async def sign_out_everywhere(database: Database, person: Person, token: str = "") -> str | None:
    """A guest has no other way back in, so they are given a new token."""
    async with database.write() as connection:
        await _lock_if_signed_in(connection, person)
        subscription = await subscriptions.of_device(connection, token_hash(token))
        await users.sign_out(connection, person.id)
        return None if person.login else await issue_token(connection, person.id, subscription)


async def delete(database: Database, person: Person) -> None:
    async with database.write() as connection:
        await results.lock(connection)
        await _lock_if_signed_in(connection, person)
        await user_data.erase(connection, person.id)
        await users.change(connection, person.id, login=None, login_key=None, password_hash=None)
        await users.change_everywhere(connection, person.id, name="", face=None, operator_since=None)
        await users.sign_out(connection, person.id)
        ids, joined = (
            await users.all_ids(connection, person.id),
            await rooms.ids_of_user(connection, person.id),
        )
        await outbox.add(connection, *(outbox.UserDeleted(room, ids) for room in joined))
        await outbox.add(connection, outbox.UserModerated(ids, hides_chat=True))


async def _lock_if_signed_in(connection: AsyncConnection, person: Person) -> Row[Any]:
    """Lock the person's row, unless they have been signed out since their request arrived."""
    user = await users.find(connection, person.id, lock=True)
    if user is None or user.signed_out_at != person.signed_out_at:
        raise Refused(Msg("account.signed-out"))
    return user
