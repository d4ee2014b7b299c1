"""Signing a device in, by password or by a link from another device. The guest that it had is merged."""

import secrets
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import counting, passwords
from app.accounts.people import issue_token, token_hash
from app.core.codes import new_code
from app.core.messages import Msg, Refused
from app.store import outbox, rating_clashes, rooms, subscriptions, user_data, users
from app.store.database import Database
from app.store.matches import results
from app.store.tables import now

LINK_MINUTES = 10
SHORT_CODE_LENGTH = 8  # 39 bits, against 40 guesses from an address in a code's lifetime


class DeviceLink(NamedTuple):
    """Either of the two signs a device in, and uses up both."""

    secret: str
    code: str  # to be typed where a link would open in another browser


class SignedIn(NamedTuple):
    token: str
    merged: list[str]  # the guest that the device had, with any merged into it before
    user: str
    drops_a_rating: bool


async def with_password(database: Database, login: str, password: str, old_token: str | None) -> SignedIn:
    async with database.read() as connection:
        user = await users.by_login(connection, passwords.login_key(login))
    if await passwords.is_right(password, user.password_hash if user else None) and user:
        async with database.write() as connection:
            await results.lock(connection)
            fresh = await users.find(connection, user.id, lock=True)
            if fresh and fresh.password_hash == user.password_hash:  # it may have changed meanwhile
                return await _sign_in(connection, fresh, old_token)
    raise passwords.WrongPassword(Msg("account.wrong-sign-in"))


async def new_link(database: Database, user: str) -> DeviceLink:
    """Any earlier link stops working."""
    link = DeviceLink(secrets.token_urlsafe(24), new_code(secrets.SystemRandom(), SHORT_CODE_LENGTH))
    until = now() + timedelta(minutes=LINK_MINUTES)
    async with database.write() as connection:
        await users.set_link(connection, user, token_hash(link.secret), token_hash(link.code), until)
    return link


async def owner_of_link(database: Database, secret: str) -> Row[Any] | None:
    async with database.read() as connection:
        return await users.by_link(connection, token_hash(secret))


async def with_link(database: Database, secret: str, old_token: str | None) -> SignedIn | None:
    """None if the link is used up, too old, or was never made."""
    async with database.write() as connection:
        await results.lock(connection)
        owner = await users.by_link(connection, token_hash(secret))
        user = owner and await users.find(connection, owner.id, lock=True)
        if user and await users.drop_link(connection, token_hash(secret)):
            return await _sign_in(connection, user, old_token)
    return None


async def _sign_in(connection: AsyncConnection, user: Row[Any], old_token: str | None) -> SignedIn:
    if user.banned_at:
        raise Refused(Msg("account.banned"))
    merged, kept = [], None
    clashes = []
    if old_token and (rows := await users.by_token(connection, token_hash(old_token))):
        subscription = await subscriptions.of_device(connection, token_hash(old_token))
        await users.drop_token(connection, token_hash(old_token))
        was = await users.find(connection, rows[0].id, lock=True)
        if was and was.id != user.id and was.login is None:
            clashes = await rating_clashes.between(connection, was.id, user.id)
            await _merge(connection, was.id, user)
            if was.face and not user.face:
                await users.change(connection, user.id, face=was.face)
            if was.operator_since:
                await users.change(connection, was.id, operator_since=None)
                await users.change(connection, user.id, operator_since=was.operator_since)
            merged = [was.id, *(row.former_id for row in rows if row.former_id)]
        kept = subscription if merged or rows[0].id == user.id else None
    return SignedIn(await issue_token(connection, user.id, kept), merged, user.id, bool(clashes))


async def _merge(connection: AsyncConnection, guest: str, heir: Row[Any]) -> None:
    """The guest's other devices are signed out: a token to a guest must not become one to an account."""
    ids = await users.all_ids(connection, guest)
    # A room that removed the guest must hear of it too, or signing in would be a way back in.
    joined = await rooms.ids_of_user(connection, guest, removed_too=True)
    await rooms.lock(connection, joined)
    async with counting.once_per_person(connection, guest, heir.id):
        await user_data.move(connection, guest, heir.id)
        await users.change(connection, guest, merged_into=heir.id)
    await outbox.add(connection, *(outbox.UserMerged(room, ids, heir.id) for room in joined))
    await users.rename(connection, heir.id, heir.name)
    await users.sign_out(connection, guest)
