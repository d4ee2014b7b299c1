"""Founding a club, joining it, and running it. Each function checks that its caller may."""

from datetime import timedelta
from random import SystemRandom
from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.codes import new_code
from app.core.errors import Forbidden, NotFound, Stale
from app.core.messages import Msg, Refused
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import SavedRules
from app.rooms.model.commands.rules import preview
from app.store.clubs import clubs, members, seasons
from app.store.clubs.clubs import Joining
from app.store.clubs.members import BELONGING, Role
from app.store.database import Database
from app.texts.typed import clean_notice, clean_title

MOST_MEMBERS = 500
MOST_APPLICANTS = 100
HERE_FOR = timedelta(seconds=90)  # a phone slows a hidden page's timers to about one a minute


class Membership(NamedTuple):
    """A club, and what one visitor is to it."""

    club: Row[Any]
    user: str | None
    role: Role | None

    @property
    def belongs(self) -> bool:
        return self.role in BELONGING

    @property
    def organises(self) -> bool:
        return self.role == "organiser"

    def must_belong(self) -> str:
        """Returns the visitor's id."""
        if not (self.user and self.belongs):
            raise Forbidden(Msg("club.members-only"))
        return self.user

    def must_organise(self) -> None:
        if not self.organises:
            raise Forbidden(Msg("club.organisers-only"))


async def membership_in(connection: AsyncConnection, club: Row[Any], user: str | None) -> Membership:
    return Membership(club, user, await members.role_of(connection, club.id, user))


async def found(database: Database, user: str, name: str) -> str:
    """Returns the club's code."""
    code, name = new_code(SystemRandom()), clean_title(name)
    async with database.write() as connection:
        club = await clubs.create(connection, code, name)
        await members.set_role(connection, club, user, "organiser")
        await seasons.begin(connection, club, 1, None)
    return code


async def join(database: Database, club: int, user: str) -> Role:
    """Or apply, where joining is approved. Asking twice changes nothing."""
    async with database.write() as connection:
        own = await _locked(connection, club, user)
        if own.role == "removed":
            raise Forbidden(Msg("club.removed"))
        role: Role = "member" if own.club.joining == "open" else "applicant"
        if own.role and (own.belongs or own.role == role):
            return own.role
        await _must_have_room(connection, club, role)
        await members.set_role(connection, club, user, role)
    return role


async def set_role(database: Database, club: int, by: str, user: str, role: Role) -> None:
    """Anybody may leave. An organiser lets people in, removes them, lets them back, and names organisers."""
    async with database.write() as connection:
        own, before = await _locked(connection, club, by), await members.role_of(connection, club, user)
        is_leaving = user == by and role == "left"
        if not is_leaving:
            own.must_organise()
        if before is None:
            raise NotFound(Msg("club.no-such-member"))
        if before == role or (is_leaving and before == "removed"):
            return
        if role == "applicant" or (role in BELONGING and before == "left"):
            raise Refused(Msg("club.must-ask"))  # nobody is put into a club that they have left
        if before == "organiser" and await members.count(connection, club, ["organiser"]) == 1:
            is_alone = await members.count(connection, club, BELONGING) == 1
            if not (is_leaving and is_alone):
                raise Refused(Msg("club.last-organiser"))
        if role in BELONGING and before not in BELONGING:
            await _must_have_room(connection, club, role)
        await members.set_role(connection, club, user, role)
        await members.keep_an_organiser(connection, club)


async def describe(
    database: Database, by: Membership, name: str | None, notice: str | None, joining: Joining | None
) -> None:
    """Whatever is None stays as it is."""
    by.must_organise()
    values = {
        "name": by.club.name if name is None else clean_title(name),
        "notice": by.club.notice if notice is None else clean_notice(notice),
        "joining": joining or by.club.joining,
    }
    async with database.write() as connection:
        await clubs.change(connection, by.club.id, **values)


async def relink(database: Database, by: Membership) -> str:
    """Returns the new code. Members stay, and find the club on their home page."""
    by.must_organise()
    code = new_code(SystemRandom())
    async with database.write() as connection:
        await clubs.change(connection, by.club.id, code=code)
    return code


async def save_rules(database: Database, by: Membership, rules: HouseRules) -> None:
    by.must_organise()
    room = preview(rules)
    async with database.write() as connection:
        await clubs.save_rules(connection, by.club.id, room.game, SavedRules(len(room.seats), room.options))


async def forget_rules(database: Database, by: Membership, game: str) -> None:
    by.must_organise()
    async with database.write() as connection:
        await clubs.forget_rules(connection, by.club.id, find_game(game).id)


async def with_club_rules(database: Database, club: int, rules: HouseRules) -> HouseRules:
    """Rules that name no options are the club's own for that game, if it has some."""
    if rules.options:
        return rules
    async with database.read() as connection:
        saved = (await clubs.house_rules(connection, club)).get(find_game(rules.game or "").id)
    if saved is None:
        return rules
    return rules.model_copy(update={"options": saved.options, "players": rules.players or saved.players})


async def begin_season(database: Database, by: Membership, number: int, name: str | None) -> None:
    """It names the season that it begins, so that asking twice does not begin two."""
    by.must_organise()
    name = clean_title(name) if name and name.strip() else None
    async with database.write() as connection:
        if not 0 <= number - len(await seasons.of_club(connection, by.club.id)) <= 1:
            raise Stale(Msg("club.season-has-moved"))
        await seasons.begin(connection, by.club.id, number, name)


async def note_presence(database: Database, own: Membership) -> bool:
    """Returns whether that was news."""
    user = own.must_belong()
    async with database.read() as connection:
        if await members.is_seen(connection, own.club.id, user):
            return False
    async with database.write_once() as connection:
        await members.mark_seen(connection, own.club.id, user)
    return True


async def _locked(connection: AsyncConnection, club: int, user: str) -> Membership:
    return await membership_in(connection, await clubs.find(connection, club, lock=True), user)


async def _must_have_room(connection: AsyncConnection, club: int, role: Role) -> None:
    roles, most = (BELONGING, MOST_MEMBERS) if role in BELONGING else ((role,), MOST_APPLICANTS)
    if await members.count(connection, club, roles) >= most:
        raise Refused(Msg("club.full" if role in BELONGING else "club.too-many-applicants", most=most))
