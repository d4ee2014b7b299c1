"""What an operator can do. Each act is logged in its own transaction, unless it changed nothing."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts import passwords
from app.core.codes import new_code
from app.core.errors import Forbidden, NotFound
from app.core.messages import Msg, Refused
from app.store import chat, outbox, rooms, users
from app.store.clubs import members
from app.store.database import Database
from app.store.matches import results
from app.store.moderation import census, invitations, operators, reports
from app.store.tables import now
from app.texts.typed import clean_name, clean_title


class Operator(NamedTuple):
    database: Database
    id: str | None = None  # None on the command line, which may do anything

    async def set_banned(self, user: str, *, banned: bool) -> None:
        """Tokens are kept though refused, since a guest who is let back in has nothing else."""
        async with self.database.write() as connection:
            person = await _person(connection, user)
            if banned and person.operator_since and self.id:
                raise Refused(Msg("admin.person.is-operator"))
            if banned == bool(person.banned_at):
                return
            await users.change_everywhere(connection, user, banned_at=now() if banned else None)
            if banned:
                await users.change(connection, user, signed_out_at=now())
                await members.find_organisers_besides(connection, user)
            await _tell_tables(connection, user, hides_chat=banned)
            await operators.record(connection, self.id, "ban" if banned else "lift", user)

    async def rename(self, user: str, name: str) -> None:
        name = clean_name(name)
        async with self.database.write() as connection:
            if (before := (await _person(connection, user)).name) != name:
                await users.rename(connection, user, name)
                await _tell_tables(connection, user, hides_chat=False)
                await operators.record(connection, self.id, "rename", user, f"{before} → {name}")

    async def reset_password(self, user: str) -> str:
        """Returns the new password, which is random. With it the operator could see an opponent's hand."""
        password = "-".join(secrets.token_hex(2) for _ in range(4))
        hash = await passwords.hashed(password)
        async with self.database.write() as connection:
            if (await _person(connection, user)).login is None:
                raise Refused(Msg("admin.person.no-password"))
            if user == self.id:
                raise Refused(Msg("admin.person.own-password"))
            if self.id and await census.are_playing_together(connection, self.id, user):
                raise Forbidden(Msg("admin.person.playing-together"))
            await users.change(connection, user, password_hash=hash)
            await users.sign_out(connection, user)
            await operators.record(connection, self.id, "reset-password", user)
        return password

    async def remove_chat(self, user: str) -> None:
        async with self.database.write() as connection:
            if await chat.remove_all(connection, user):
                await _tell_tables(connection, user, hides_chat=True)
                await operators.record(connection, self.id, "remove-chat", user)

    async def set_operator(self, user: str, *, appointed: bool) -> None:
        async with self.database.write() as connection:
            await results.lock(connection)  # or two operators could dismiss each other at once
            person = await _person(connection, user)
            if appointed == bool(person.operator_since):
                return
            if not appointed and await operators.ids(connection) == [user]:
                raise Refused(Msg("admin.person.last-operator"))
            await users.change(connection, user, operator_since=now() if appointed else None)
            await operators.record(connection, self.id, "appoint" if appointed else "dismiss", user)

    async def close_room(self, id: int) -> None:
        async with self.database.write() as connection:
            if room := await rooms.close(connection, id):
                await outbox.add(connection, outbox.RoomClosed(id))
                await operators.record(connection, self.id, "close-room", room.owner_id or None, room.name)

    async def close_report(self, id: int) -> None:
        async with self.database.write() as connection:
            if about := await reports.close(connection, id):
                await operators.record(connection, self.id, "close-report", about)

    async def invite(self, note: str) -> None:
        """A note names one invitation, so a form that is sent twice makes one."""
        note = clean_title(note)
        async with self.database.write() as connection:
            await results.lock(connection)
            if not await invitations.stands_with(connection, note):
                await invitations.add(connection, new_code(secrets.SystemRandom()), note)
                await operators.record(connection, self.id, "invite", detail=note)

    async def revoke(self, code: str) -> None:
        async with self.database.write() as connection:
            if note := await invitations.revoke(connection, code):
                await operators.record(connection, self.id, "revoke", detail=note)


async def _person(connection: AsyncConnection, id: str) -> Row[Any]:
    user = await users.find(connection, id, lock=True)
    if user is None or user.merged_into or not user.name:
        raise NotFound(Msg("profile.not-found"))
    return user


async def _tell_tables(connection: AsyncConnection, user: str, *, hides_chat: bool) -> None:
    """Through the outbox, since the command line has no bus."""
    await outbox.add(connection, outbox.UserModerated(await users.all_ids(connection, user), hides_chat))
